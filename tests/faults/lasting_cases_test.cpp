#include <gmock/gmock.h>

#include "engine/messages/liveness.h"
#include "faults/plan/case_file.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/spec/scenario_file.h"
#include "sim/cluster/schedule.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/simulation.h"

namespace revenant::testing {

// A case that the shrinker wrote is replayed on code that has changed in unrelated ways.
namespace {

/// The engine, with a new monitor that sends every worker a heartbeat.
class WithMonitor final : public scenarios::QueryWorkload {
 public:
  using QueryWorkload::QueryWorkload;

 private:
  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override {
    sim::World& world = trial.world();
    world.add_host({"monitor", "monitor", [&world](sim::Process& process) {
                      for (int beat = 0; beat < 400; ++beat) {
                        const sim::Host* worker =
                            world.find_host(beat % 2 == 0 ? "worker-0" : "worker-1");
                        std::ignore = process.call(worker->id(), engine::Hello{}, 100ms);
                        process.sleep(10ms);
                      }
                    }});
    return QueryWorkload::perform(trial);
  }
};

class LastingCase : public ::testing::Test {
 protected:
  /// Expects the case's violation, every fault struck and ended, and a run that did change.
  template <class Workload = scenarios::QueryWorkload>
  void expect_recurrence(const Assignments& assignments = {}) {
    const scenarios::ScenarioFile file(
        source_path("tests/scenarios/stored/shrunk-case-format-1.json"), assignments);
    const Workload workload(scenarios::read_query({file.scenario(), {}, registry}));
    const faults::CaseFile stored = faults::read_case(file.root(), workload.inventory().knobs);
    const QueryRun run{workload.run(stored.run, sim::Recording::brief)};
    EXPECT_THAT(run.violations(), Contains(StartsWith(stored.property)));
    EXPECT_THAT(run.unreached, IsEmpty());
    EXPECT_THAT(run.unreleased, IsEmpty());
    EXPECT_TRUE(digests.insert(run.outcome.history.digest).second);
  }

  void SetUp() override { expect_recurrence(); }

  scenarios::Registry registry = scenarios::Registry::built_in();
  std::set<std::uint64_t> digests;
};

TEST_F(LastingCase, OutlivesANewHeartbeat) {
  expect_recurrence<WithMonitor>();
  expect_recurrence({"settings.task.status-refresh-max-wait=700ms"});
}

TEST_F(LastingCase, OutlivesAnExtraRandomDraw) {
  for (engine::CommitterType& type : registry.committers) {
    type.make_task = [make = type.make_task](engine::CommitContext& context,
                                             const model::AttemptId& attempt) {
      context.sleep(sim::Duration{context.random("jitter").between(1, 50'000)});
      return make(context, attempt);
    };
  }
  expect_recurrence();
}

TEST_F(LastingCase, OutlivesOtherLatencies) {
  for (int timing = 100; timing < 120; ++timing)
    expect_recurrence({"knobs.schedule.timing=" + std::to_string(timing)});
  expect_recurrence({"knobs.schedule.slow_scopes=1"});
  expect_recurrence({"knobs.schedule.stall=300ms"});
}

}  // namespace
}  // namespace revenant::testing
