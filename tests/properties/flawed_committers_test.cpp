// The swarm must find, unscripted, each of these mistakes when it is put into `fenced`.

#include "engine/commit/pending_file.h"
#include "engine/committers/built_in.h"
#include "sim/storage/s3/upload.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using engine::Decision;

enum class Flaw : std::uint8_t {
  publishes_every_report,
  successor_assumes_abort,
  forgets_the_record,
  has_no_janitor,
  sweeps_by_bare_prefix,
  sweeps_before_the_decision,
  never_settles,
};

class FlawedJob final : public engine::JobCommitter {
 public:
  FlawedJob(Flaw flaw, engine::CommitContext& context, model::JobAttempt attempt)
      : flaw_(flaw),
        context_(context),
        fenced_(engine::fenced_committer().make_job(context, attempt)) {}

  sim::Status set_up() override { return fenced_->set_up(); }
  sim::Status accept(const model::AttemptId& attempt,
                     const engine::CommitMessage& message) override {
    return fenced_->accept(attempt, message);
  }
  void reject(const model::AttemptId& attempt, const engine::CommitMessage& message) override {
    if (flaw_ == Flaw::publishes_every_report) std::ignore = accept(attempt, message);
  }
  sim::Result<Decision> commit() override { return then_tidy(fenced_->commit()); }
  sim::Result<Decision> abort() override { return then_tidy(fenced_->abort()); }
  sim::Result<Decision> recover() override {
    if (flaw_ == Flaw::never_settles) return sim::fail(sim::Error::unavailable);
    return flaw_ == Flaw::successor_assumes_abort ? Decision::aborted
                                                  : then_tidy(fenced_->recover());
  }
  sim::Status janitor(bool job_has_ended) override {
    if (flaw_ == Flaw::sweeps_before_the_decision) {
      return sim::s3::abort_uploads(context_.store().client(), context_.table() + "/")
          .and_then([&] { return fenced_->janitor(job_has_ended); });
    }
    if (flaw_ == Flaw::sweeps_by_bare_prefix) {
      auto page = context_.store().client().send(sim::s3::ListObjects{context_.table()});
      if (page && !page->entries.empty())
        std::ignore = context_.store().remove({page->entries.front().path});
    }
    return flaw_ == Flaw::has_no_janitor ? sim::Status{} : fenced_->janitor(job_has_ended);
  }

 private:
  sim::Result<Decision> then_tidy(sim::Result<Decision> decision) {
    if (decision && flaw_ == Flaw::forgets_the_record)
      std::ignore = context_.store().remove_tree(context_.table() + "/_commits");
    return decision;
  }

  Flaw flaw_;
  engine::CommitContext& context_;
  std::unique_ptr<engine::JobCommitter> fenced_;
};

std::vector<std::string> found_with(Flaw flaw, const Assignments& assignments = {}) {
  scenarios::Registry registry = scenarios::Registry::built_in();
  registry.committers.front().make_job = [flaw](engine::CommitContext& context,
                                                model::JobAttempt attempt) {
    return std::make_unique<FlawedJob>(flaw, context, attempt);
  };
  return troubles_in(sweep_of(orders(assignments, registry), 1000));
}

TEST(FlawedCommitterSweeps, FindTheOutputOfARejectedAttempt) {
  EXPECT_THAT(found_with(Flaw::publishes_every_report),
              AllOf(Contains(StartsWith("no-zombie")), Contains(StartsWith("exclusive")),
                    Contains(StartsWith("rows")), Contains(StartsWith("stats"))));
}

TEST(FlawedCommitterSweeps, FindASuccessorThatAssumesAnAbort) {
  EXPECT_THAT(found_with(Flaw::successor_assumes_abort),
              AllOf(Contains(StartsWith("abortable")), Contains(StartsWith("settles"))));
}

TEST(FlawedCommitterSweeps, FindADeletedRecord) {
  EXPECT_THAT(found_with(Flaw::forgets_the_record), Contains(StartsWith("settles")));
}

TEST(FlawedCommitterSweeps, FindAMissingJanitor) {
  EXPECT_THAT(found_with(Flaw::has_no_janitor), ElementsAre(StartsWith("clean")));
}

TEST(FlawedCommitterSweeps, FindASweepThatHitsANeighbour) {
  EXPECT_THAT(found_with(Flaw::sweeps_by_bare_prefix), Contains(StartsWith("durable")));
}

TEST(FlawedCommitterSweeps, FindASweepBeforeTheDecision) {
  EXPECT_THAT(found_with(Flaw::sweeps_before_the_decision), Contains(StartsWith("settles")));
}

TEST(FlawedCommitterSweeps, FindASuccessorThatNeverSettlesEvenIfLiveIsNotChecked) {
  EXPECT_THAT(found_with(Flaw::never_settles, {"check=clean"}),
              ElementsAre(AllOf(StartsWith("live"), HasSubstr("recover] waits for a timer"))));
}

}  // namespace
}  // namespace revenant::testing
