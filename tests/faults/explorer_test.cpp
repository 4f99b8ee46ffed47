#include "faults/search/explorer.h"

#include <deque>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "reports/story/narration.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

struct Searched {
  std::set<std::string> verdicts;  ///< How the job ended, with the properties that were broken.
  std::multiset<std::string> plans;
};

Searched search_one_fault(const Assignments& assignments, bool prunes) {
  const scenarios::QueryWorkload workload(library_scenario("small.json", assignments));
  faults::SearchSpace space = faults::SearchSpace::of(workload, sim::Seed{1});
  space.prunes = prunes;
  const auto first = next_strikes(space, {}, workload.run(space.base, sim::Recording::full));
  Searched searched;
  for (std::deque queue(first.begin(), first.end()); !queue.empty(); queue.pop_front()) {
    const faults::Fault& fault = queue.front().plan.at(0);
    const faults::Run run =
        workload.run(space.case_of(queue.front()),
                     is_open_wait(fault) ? sim::Recording::full : sim::Recording::brief);
    EXPECT_THAT(run.unreached, IsEmpty()) << reports::describe(fault);
    std::string verdict = run.outcome.jobs_succeeded > 0 ? "succeeded" : "failed";
    for (const properties::Violation& violation : run.outcome.violations)
      verdict += ' ' + violation.property;
    searched.verdicts.insert(verdict);
    searched.plans.insert(
        fmt::format("{} {} {}", info(fault.kind).name, fault.host, reports::describe(fault)));
    for (const auto& child : next_releases(space, queue.front(), run)) queue.push_back(child);
  }
  return searched;
}

TEST(ExplorerSweeps, PruningLosesNoVerdict) {
  for (const auto& [store, mode] : {std::pair{"store=s3", "committer.write_mode=stage-and-move"},
                                    {"store=hdfs", "committer.write_mode=direct-to-target"}}) {
    if (!is_long_tier() && std::string_view(store) == "store=s3") continue;
    // One unit that writes two files.
    const Assignments flawed{"committer=lifespan-rename",
                             mode,
                             store,
                             "knobs.writer.file_rows=1",
                             "tables.events.buckets=1",
                             R"(tables.events.rows=[[1, "a"], [2, "b"]])"};
    const Searched whole = search_one_fault(flawed, false);
    const Searched pruned = search_one_fault(flawed, true);
    EXPECT_EQ(pruned.verdicts, whole.verdicts) << store;
    EXPECT_GE(whole.verdicts.size(), 6);
    EXPECT_LT(3 * pruned.plans.size(), whole.plans.size());
  }
}

TEST(Explorer, WakesAWorkerBesideAnotherWorkersReply) {
  const Searched searched =
      search_one_fault({"cluster.workers=2", "tables.events.buckets=2"}, true);
  EXPECT_THAT(searched.plans, Contains(::testing::ContainsRegex("^pause .*until.*task\\.poll")));
}

TEST(Explorer, SeveralSchedulesAreTheSearchesOfTheirSeeds) {
  const scenarios::QueryWorkload workload(
      library_scenario("small.json", {"tables.events.buckets=1"}));
  const auto explored = [&](std::uint64_t seed, std::size_t schedules) {
    const auto [summary, coverage] = scenarios::explore(
        workload, {.seed = sim::Seed{seed}, .schedules = schedules}, {.jobs = 2});
    EXPECT_TRUE(coverage.is_complete());
    return std::pair(summary.runs, summary.events);
  };
  const auto first = explored(4, 1);
  const auto second = explored(5, 1);
  EXPECT_EQ(explored(4, 2), std::pair(first.first + second.first, first.second + second.second));
}

TEST(ExplorerSweeps, OneFaultClearsFencedWithEveryKindAndConvictsLifespanRename) {
  const auto explored = [](const char* committer, const char* store = "store=s3") {
    return scenarios::explore(
        scenarios::QueryWorkload(library_scenario("small.json", {committer, store})), {},
        {.jobs = 2});
  };
  const auto [summary, coverage] = explored("committer=fenced");
  EXPECT_TRUE(coverage.is_complete());
  EXPECT_THAT(troubles_in(summary), IsEmpty());
  for (const auto& [kind, runs] : summary.runs_by_fault) EXPECT_GT(runs, 0) << kind;
  // Only this pair can meet staleness and a full disk too. It cannot meet a conflict.
  auto by_fault = explored("committer=staging", "store=s3-eventual").summary.runs_by_fault;
  EXPECT_EQ(summary.runs_by_fault.size(), by_fault.size() - 2);
  // And only a cluster of nodes can grow and shrink.
  reports::Summary elastic = explored("cluster.workers_per_node=2", "cluster.workers=4").summary;
  EXPECT_THAT(troubles_in(elastic), IsEmpty());
  by_fault.merge(elastic.runs_by_fault);
  EXPECT_EQ(by_fault.size(), faults::fault_kinds().size() - 1);  // Only programs see HTTP.
  for (const char* kind :
       {"stale-list", "stale-read", "disk-full", "node-join", "node-leave", "node-preempt"})
    EXPECT_GT(by_fault.at(kind), 0) << kind;
  EXPECT_THAT(troubles_in(explored("committer=lifespan-rename").summary),
              Contains(StartsWith("no-zombie")));
}

TEST(ExplorerSweeps, APauseEndsAroundConflictsAndTimeOutsWithEveryBurst) {
  const Searched searched =
      search_one_fault({"committer=lifespan-rename", "knobs.writer.file_rows=1"}, true);
  EXPECT_EQ(std::set(searched.plans.begin(), searched.plans.end()).size(), searched.plans.size());
  for (const char* end : {"until after the 1st s3.copy of attempt 0.1 / commit", "until before the",
                          ", for 1.9", "then makes 1 call", "then makes 4 calls"})
    EXPECT_THAT(searched.plans, Contains(AllOf(StartsWith("pause"), HasSubstr(end)))) << end;
}

TEST(Explorer, PruningNeverTakesAFirstFaultOffTheCommitPath) {
  const scenarios::QueryWorkload workload(library_scenario("small.json"));
  faults::SearchSpace space = faults::SearchSpace::of(workload, sim::Seed{1});
  const faults::Run base = workload.run(space.base, sim::Recording::full);
  const auto parents = [&] {
    std::vector<faults::Placement> all = next_strikes(space, {}, base);
    std::erase_if(all, [](const faults::Placement& each) { return !each.on_commit_path; });
    return all;
  };
  const std::vector<faults::Placement> kept = parents();
  space.prunes = false;
  // Each fault of the whole search must have a stand-in after which the coordinator does the same.
  const auto course_of = [&](const faults::Placement& placement) {
    const faults::Fault& fault = placement.plan[0];
    const QueryRun run{workload.run(space.case_of(placement), sim::Recording::brief)};
    return fmt::format("{} {} {} {} {}", info(fault.kind).name, fault.peers, fault.inbound,
                       fmt::join(run.endings(), ", "), run.files_written().size());
  };
  std::set<std::string> courses;
  for (const faults::Placement& each : kept) courses.insert(course_of(each));
  std::size_t compared = 0;
  for (const faults::Placement& each : parents()) {
    const faults::Fault& fault = each.plan[0];
    if (fault.kind == faults::FaultKind::delay ||
        fault.at.scope != "job 1 / coordinator 0 / commit")
      continue;
    EXPECT_THAT(courses, Contains(course_of(each))) << reports::describe(fault);
    ++compared;
  }
  EXPECT_GT(compared, 100);
  EXPECT_TRUE(std::any_of(kept.begin(), kept.end(), [](const faults::Placement& each) {
    return each.plan[0].kind == faults::FaultKind::cancel &&
           each.plan[0].at.operation == "s3.put" && each.plan[0].at.scope.ends_with("commit") &&
           each.plan[0].at.moment != sim::Moment::reply;
  }));
}

TEST(Explorer, ASecondFaultStrikesWhereOnlyTheFirstLeads) {
  const scenarios::QueryWorkload workload(library_scenario("small.json"));
  const faults::SearchSpace space = faults::SearchSpace::of(workload, sim::Seed{1});
  const auto children_of = [&](const faults::Placement& parent) {
    return next_strikes(space, parent, workload.run(space.case_of(parent), sim::Recording::full));
  };
  std::set<std::string> first_scopes;
  std::set<std::string> second_scopes;
  for (const faults::Placement& first : children_of({})) {
    first_scopes.insert(first.plan[0].at.scope);
    if (first.plan[0].kind != faults::FaultKind::crash) continue;
    for (const faults::Placement& second : children_of(first))
      second_scopes.insert(second.plan.at(1).at.scope);
  }
  for (const char* scope : {"job 1 / unit 1 / attempt 1", "job 1 / coordinator 1 / recover"}) {
    EXPECT_THAT(first_scopes, Not(Contains(scope)));
    EXPECT_THAT(second_scopes, Contains(scope));
  }
}

}  // namespace
}  // namespace revenant::testing
