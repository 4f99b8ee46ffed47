#include <gtest/gtest.h>

#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class SafeCommitterSweeps : public ::testing::TestWithParam<std::tuple<const char*, const char*>> {
 protected:
  static scenarios::QueryScenario on_its_store(const std::string& name, const std::string& policy,
                                               const std::string& faults = "swarm") {
    const auto [committer, store] = GetParam();
    scenarios::QueryScenario scenario = library_scenario(
        name, {std::string("committer=") + committer, std::string("store=") + store,
               "policy=" + policy, "faults=" + faults});
    if (std::string(committer) == "snapshot") scenario.checked = built_in_registry().properties;
    return scenario;
  }
};

INSTANTIATE_TEST_SUITE_P(All, SafeCommitterSweeps,
                         ::testing::Combine(::testing::Values("fenced", "snapshot"),
                                            ::testing::Values("s3", "s3-eventual", "hdfs",
                                                              "posix")));

TEST_P(SafeCommitterSweeps, HoldUnderEveryPolicyWithLostCoordinatorsAndOtherJobs) {
  reports::Summary all;
  std::uint64_t first_seed = 1;
  for (const char* policy : {"presto", "spark", "mapreduce"}) {
    all.merge(sweep_of(on_its_store("side-by-side.json", policy), 150, first_seed));
    all.merge(sweep_of(on_its_store("small.json", policy), 300, first_seed));
    const reports::Summary tolerable =
        sweep_of(on_its_store("small.json", policy, "tolerable"), 100, first_seed);
    EXPECT_EQ(tolerable.jobs_succeeded, 100) << policy;
    all.merge(tolerable);
    first_seed += 300;
  }
  EXPECT_THAT(troubles_in(all), IsEmpty());
  EXPECT_GT(all.runs_by_fault.at("second-job"), 0);
  for (const char* probe : {"two coordinators reported the end", "coordinator's commit overruled",
                            "successor recovered a task", "replaced coordinator stood down",
                            "speculative attempt started", "attempt refused permission to commit",
                            "zombie wrote after job commit"})
    EXPECT_GT(all.runs_by_probe.at(probe), 0) << probe;
}

}  // namespace
}  // namespace revenant::testing
