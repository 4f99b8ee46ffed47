// The search must find, unscripted, the races that were confirmed on Hadoop's own code, and the two
// failures that "A Zero-Rename Committer" foretells for EMR's.

#include <gtest/gtest.h>

#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "tests/conformance/race_signs.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

/// The kind of the first single fault that brings `sign` about, where one task writes two files.
std::string found_by(Sign sign, Assignments assignments) {
  scenarios::Registry registry = scenarios::Registry::built_in();
  registry.properties.push_back(property_of("sign", sign));
  assignments.insert(assignments.end(),
                     {"check=sign", "knobs.writer.file_rows=1", "tables.events.buckets=1",
                      R"(tables.events.rows=[[1, "a"], [2, "b"]])"});
  const scenarios::QueryWorkload workload(library_scenario("small.json", assignments, registry));
  const auto [summary, coverage] = scenarios::explore(workload, {}, {.jobs = 2});
  EXPECT_TRUE(coverage.is_complete());
  if (!summary.findings.contains("sign")) return "nothing";
  const faults::Case found = summary.findings.at("sign").evidence.run.value_or(faults::Case{});
  return std::string(info(found.plan.value_or(faults::Plan{}).at(0).kind).name);
}

TEST(KnownRaceLongSweeps, OnePausedTaskMakesV1AndManifestSucceedWithItsOutputMissing) {
  for (const char* committer : {"committer=v1", "committer=manifest"}) {
    for (const char* policy : {"policy=mapreduce", "policy=spark"})
      EXPECT_EQ(found_by(deletes_the_winners_entry, {"store=hdfs", committer, policy}), "pause")
          << committer << policy;
  }
}

TEST(KnownRaceLongSweeps, V1NestsAZombiesDirectoryOnlyIfTheDriverDoesNotAbortIt) {
  const Sign race = nests_in_the_winners_directory;
  EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v1", "policy=spark"}), "pause");
  EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v1", "policy=mapreduce"}), "nothing");
  const Sign both_whole = [](const StateAfter& end) { return end.damage() == std::pair(0, 2); };
  EXPECT_EQ(found_by(both_whole, {"store=posix", "committer=v1", "policy=spark"}), "pause");
}

TEST(KnownRaceSweeps, V1LosesATasksOutputOnATableWithoutBucketsToo) {
  EXPECT_EQ(found_by(deletes_the_winners_entry,
                     {"store=hdfs", "committer=v1", "cluster.workers=2",
                      "settings.hash_partition_count=1",
                      "sql=CREATE TABLE t AS SELECT count(*) AS n FROM events"}),
            "pause");
}

TEST(KnownRaceLongSweeps, V1MixesTwoAttemptsOnlyWithEqualNamesAndNoAbort) {
  const Sign race = replaces_it_during_the_merge;
  EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v1", "policy=spark"}), "pause");
  EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v1", "committer.names=unique"}), "nothing");
  EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v1", "policy=mapreduce"}), "nothing");
}

TEST(KnownRaceLongSweeps, V2LetsAZombieDeleteAPublishedFileOnlyWithEqualNames) {
  const Sign race = deletes_a_published_file;
  for (const char* policy : {"policy=mapreduce", "policy=spark"}) {
    EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v2", policy}), "pause") << policy;
    EXPECT_EQ(found_by(race, {"store=hdfs", "committer=v2", "committer.names=unique", policy}),
              "nothing");
  }
}

bool shows_both_attempts(const StateAfter& end) {
  return end.damage().first == 0 && end.damage().second > 0;
}

bool completes_an_upload_after_success(const StateAfter& end) {
  return end.has_deed_of_a_loser(
      [](const Deed& deed) { return deed.is_after_success && deed.writes(); });
}

TEST(KnownRaceSweeps, EmrFailsInBothWaysUnlessTheJobFailsFast) {
  EXPECT_NE(found_by(shows_both_attempts, {"committer=emr", "committer.names=unique"}), "nothing");
  EXPECT_NE(found_by(completes_an_upload_after_success, {"committer=emr"}), "nothing");
  const std::string fix = "policy.fail_fast=true";
  EXPECT_EQ(found_by(shows_both_attempts, {"committer=emr", "committer.names=unique", fix}),
            "nothing");
  EXPECT_EQ(found_by(completes_an_upload_after_success, {"committer=emr", fix}), "nothing");
}

}  // namespace
}  // namespace revenant::testing
