#include <set>

#include "faults/plan/case_file.h"
#include "scenarios/query/run/query_workload.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

TEST(CaseSweeps, EverySeedReplaysFromItsFileToTheSameDigest) {
  // Only the second can meet staleness and a full disk, and only the third changes of nodes.
  const std::array workloads{
      scenarios::QueryWorkload(orders()),
      scenarios::QueryWorkload(orders({"committer=staging", "store=s3-eventual"})),
      scenarios::QueryWorkload(library_scenario("preemption.json"))};
  std::set<faults::FaultKind> kinds;
  int ended_at_points = 0;
  int bursts = 0;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    const scenarios::QueryWorkload& workload = workloads.at(seed <= 600 ? 0 : (seed - 401) / 200);
    const faults::Run live = workload.run(workload.choose(sim::Seed{seed}), sim::Recording::brief);
    const faults::JsonDocument file("case.json",
                                    faults::write_case({live.replayable, "", "", ""}, "{}"));
    const faults::Run again =
        workload.run(faults::read_case(faults::JsonValue(file), workload.inventory().knobs).run,
                     sim::Recording::brief);
    ASSERT_EQ(again.plan(), live.plan()) << seed;
    ASSERT_THAT(again.unreached, IsEmpty()) << seed;
    ASSERT_EQ(again.outcome.history.digest, live.outcome.history.digest) << seed;
    for (const faults::Fault& fault : live.plan()) {
      kinds.insert(fault.kind);
      ended_at_points += fault.until.at ? 1 : 0;
      bursts += fault.then ? 1 : 0;
    }
  }
  kinds.insert(faults::FaultKind::error_in_body);  // Only a program can meet it.
  EXPECT_EQ(kinds.size(), faults::fault_kinds().size());
  EXPECT_GT(ended_at_points, 50);
  EXPECT_GT(bursts, 10);
}

TEST(CaseSweeps, TheSwarmAimsAtCommitStepsMoreThanAtPolling) {
  const scenarios::QueryWorkload workload(orders());
  std::map<std::string, int> faults_at;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    const faults::Run run = workload.run(workload.choose(sim::Seed{seed}), sim::Recording::brief);
    for (const faults::Fault& fault : run.plan()) ++faults_at[fault.at.operation];
  }
  EXPECT_GT(faults_at["s3.put"] + faults_at["s3.complete_upload"],
            2 * (faults_at["task.poll"] + faults_at["job.poll"]));
}

TEST(Swarm, TurnsEachRarePathOnInAboutAQuarterOfItsSeeds) {
  const scenarios::QueryWorkload workload(orders());
  std::map<std::string_view, int> seeds_on;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    const faults::Case each = workload.choose(sim::Seed{seed});
    for (const auto& [knob, value] : each.knobs.entries()) {
      if (knob->name.starts_with("rare.")) seeds_on[knob->name] += static_cast<int>(value);
    }
  }
  EXPECT_GE(seeds_on.size(), 7);
  for (const auto& [name, seeds] : seeds_on) EXPECT_NEAR(seeds, 100, 30) << name;
}

TEST(Swarm, LeavesPinnedSettingsAloneAndVariesTheRest) {
  const scenarios::QueryWorkload workload(orders({"settings.concurrent_lifespans_per_task=3"}));
  std::set<std::pair<std::string_view, std::int64_t>> chosen;
  for (std::uint64_t seed = 1; seed <= 50; ++seed) {
    const faults::Case each = workload.choose(sim::Seed{seed});
    for (const auto& [knob, value] : each.knobs.entries()) chosen.emplace(knob->name, value);
  }
  EXPECT_THAT(chosen, Not(Contains(::testing::Key("concurrent_lifespans_per_task"))));
  EXPECT_THAT(chosen, Contains(::testing::Pair("store.list_page", 1)));
  EXPECT_THAT(chosen, Contains(::testing::Pair("store.list_page", 1000)));
}

}  // namespace
}  // namespace revenant::testing
