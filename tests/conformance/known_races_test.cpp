// The search must find, unscripted, the races that were confirmed on Hadoop's own code, and the two
// failures that "A Zero-Rename Committer" foretells for EMR's. Each is recognized here by a judge
// that knows nothing of the fault which brings it about.

#include <gtest/gtest.h>

#include "properties/core/judge.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

/// A change to a store by or to an attempt, and whether the job had succeeded by then.
struct Deed {
  sim::StoreChange change;
  std::optional<model::AttemptId> actor;
  std::optional<model::AttemptId> owner;
  bool is_after_success = false;

  [[nodiscard]] bool removes() const { return change.kind == sim::StoreChange::Kind::removed; }
  [[nodiscard]] bool writes() const { return change.kind == sim::StoreChange::Kind::written; }
  [[nodiscard]] bool is_in(std::string_view part) const {
    return change.path.find(part) != std::string::npos;
  }
};

/// The end of a run whose job succeeded.
struct StateAfter {
  const properties::JobView& view;
  const std::vector<Deed>& deeds;

  [[nodiscard]] bool is_loser(const std::optional<model::AttemptId>& attempt) const {
    return attempt && !view.is_accepted(*attempt);
  }

  template <class Test>
  [[nodiscard]] bool has_deed_of_a_loser(const Test& test) const {
    return std::any_of(deeds.begin(), deeds.end(),
                       [&](const Deed& deed) { return is_loser(deed.actor) && test(deed); });
  }

  /// The visible files of the accepted attempt, and of others.
  [[nodiscard]] std::pair<int, int> shown() const {
    std::pair<int, int> files;
    for (const auto& entry : view.visible)
      ++(is_loser(view.attempt_of(entry.second.owner)) ? files.second : files.first);
    return files;
  }
};

using Sign = bool (*)(const StateAfter&);

class SignJudge final : public properties::Judge {
 public:
  SignJudge(const properties::JobView& shared_view, Sign sign) : Judge(shared_view), sign_(sign) {}

  void on_change(const sim::StoreChange& change, bool /*visible*/) override {
    deeds_.push_back(
        {change, view.attempt_of(change.actor), view.attempt_of(change.owner), view.succeeded});
  }

  void on_end() override {
    if (view.succeeded && sign_({view, deeds_})) convict("found");
  }

 private:
  Sign sign_;
  std::vector<Deed> deeds_;
};

/// The kind of the first single fault that brings `sign` about, where one task writes two files.
std::string found_by(Sign sign, Assignments assignments) {
  scenarios::Registry registry = scenarios::Registry::built_in();
  registry.properties.push_back({.name = "sign",
                                 .make_judge =
                                     [sign](const properties::JobView& view) {
                                       return std::make_unique<SignJudge>(view, sign);
                                     },
                                 .by_default = false});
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

bool deletes_the_winners_entry(const StateAfter& end) {
  return end.shown() == std::pair(0, 0) && end.has_deed_of_a_loser([&](const Deed& deed) {
    return deed.removes() && deed.is_in("/task_") && !end.is_loser(deed.owner);
  });
}

bool nests_in_the_winners_directory(const StateAfter& end) {
  return end.shown() == std::pair(2, 2) && end.has_deed_of_a_loser([](const Deed& deed) {
    return deed.writes() && deed.is_in("/task_job1_0/attempt_");
  });
}

bool replaces_it_during_the_merge(const StateAfter& end) { return end.shown() == std::pair(1, 1); }

bool deletes_a_published_file(const StateAfter& end) {
  return end.shown().first < 2 && end.has_deed_of_a_loser([&](const Deed& deed) {
    return deed.is_after_success && deed.removes() && !deed.is_in("/_") &&
           !end.is_loser(deed.owner);
  });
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
  const Sign both_whole = [](const StateAfter& end) { return end.shown() == std::pair(2, 2); };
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
  return end.shown().first == 2 && end.shown().second > 0;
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
