// The judges must see through a snapshot table's log: each of these mistakes leaves the directory
// as `snapshot` itself would, or changes only what the log names.

#include <gtest/gtest.h>

#include "engine/committers/built_in.h"
#include "model/table/snapshot_log.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using Misdeed = std::function<void(engine::CommitContext&)>;

/// Does `misdeed` once the job has ended, in place of tidying up.
class Vandal final : public engine::JobCommitter {
 public:
  Vandal(engine::CommitContext& context, model::JobAttempt attempt, Misdeed misdeed)
      : context_(context),
        misdeed_(std::move(misdeed)),
        inner_(engine::snapshot_committer().make_job(context, attempt)) {}

  sim::Status set_up() override { return inner_->set_up(); }

  sim::Status accept(const model::AttemptId& attempt,
                     const engine::CommitMessage& message) override {
    return inner_->accept(attempt, message);
  }

  sim::Result<engine::Decision> commit() override { return inner_->commit(); }
  sim::Result<engine::Decision> abort() override { return inner_->abort(); }
  sim::Result<engine::Decision> recover() override { return inner_->recover(); }

  sim::Result<std::vector<engine::RecordedFile>> recorded_files() override {
    return inner_->recorded_files();
  }

  sim::Status janitor(bool /*job_has_ended*/) override {
    misdeed_(context_);
    return {};
  }

 private:
  engine::CommitContext& context_;
  Misdeed misdeed_;
  std::unique_ptr<JobCommitter> inner_;
};

/// The properties that `misdeed` breaks, after a run in which a zombie leaves a file behind.
std::set<std::string> broken_by(const Misdeed& misdeed) {
  scenarios::Registry registry = scenarios::Registry::built_in();
  registry.committers = {engine::snapshot_committer()};
  registry.committers[0].make_job = [&](engine::CommitContext& context, model::JobAttempt attempt) {
    return std::make_unique<Vandal>(context, attempt, misdeed);
  };
  scenarios::QueryScenario scenario = library_scenario("small.json", {}, registry);
  scenario.checked = registry.properties;
  const QueryRun run =
      simulate(scenario, {{faults::FaultKind::late_landing, before(attempt_scope(1, 0), "s3.put")},
                          {faults::FaultKind::crash, before(attempt_scope(1, 0), "s3.put", 2)}});
  std::set<std::string> names;
  for (const properties::Violation& violation : run.outcome.violations)
    names.insert(violation.property);
  return names;
}

constexpr const char* kZombiesFile = "warehouse/visits/part-job1-1.0-0";

TEST(SnapshotJudges, AFileThatTheLogDoesNotNameIsOnlyALeftover) {
  EXPECT_THAT(broken_by([](engine::CommitContext& /*context*/) {}), ElementsAre("clean"));
}

TEST(SnapshotJudges, AnEntryThatNamesAZombiesFileShowsIt) {
  const auto naming_in = [](std::uint64_t version) {
    return broken_by([=](engine::CommitContext& context) {
      EXPECT_TRUE(context.store().write(
          log_entry_path(context.table(), model::LogVersion{version}),
          sim::Bytes(model::encode_log_entry({"job1", true, {{kZombiesFile}}}))));
    });
  };
  EXPECT_THAT(naming_in(1), ElementsAre("atomic", "continuity", "exclusive", "no-zombie", "rows"));
  EXPECT_THAT(naming_in(2), ElementsAre("clean")) << "no reader gets past the gap";
}

TEST(SnapshotJudges, ALostEntryOrALostFileTakesTheOutputAway) {
  const auto removing = [](const std::string& path) {
    return broken_by(
        [&](engine::CommitContext& context) { EXPECT_TRUE(context.store().remove({path})); });
  };
  EXPECT_THAT(removing(log_entry_path("warehouse/visits", model::LogVersion{})),
              ElementsAre("atomic", "clean", "complete", "continuity", "rows"));
  EXPECT_THAT(removing("warehouse/visits/part-job1-0.0-0"),
              ElementsAre("atomic", "clean", "complete", "continuity", "durable", "rows"))
      << "the log still names it, so nobody can read the table";
}

}  // namespace
}  // namespace revenant::testing
