#include "properties/schedule/judges.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/sql/expression.h"
#include "sim/kernel/result.h"

namespace revenant::properties {

void Live::on_fact(const model::Fact& fact) {
  if (std::holds_alternative<model::TaskLost>(fact)) has_lost_task_ = true;
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  if (ended == nullptr) return;
  ended_ = true;
  const auto& expected = view.obligation.expected_error;
  const std::vector<std::string>& damaged = view.obligation.damaged;
  if (!expected && std::ranges::any_of(damaged, [&](const std::string& path) {
        return ended->error.find(path + " is ") != std::string::npos;
      }))
    return;
  if (ended->error.ends_with(describe(sim::Error::key_too_long))) return;
  // Survivors hold a lost worker's share too, and no engine promises that it fits the user's limit.
  if (!expected && view.run_context.was_attacked &&
      (has_lost_task_ || view.run_context.has_lost_host) &&
      ended->error.find(model::JobEnded::kOverMemoryLimit) != std::string::npos)
    return;
  if (ended->ending == model::JobEnded::Ending::succeeded) {
    if (expected && view.obligation.is_last && !view.run_context.has_failed_job)
      convict(fmt::format("the job succeeded, and was expected to fail with \"{}\"", *expected));
  } else if (view.run_context.faults_are_tolerable && expected) {
    if (ended->error.find(*expected) != std::string::npos) return;
    convict(fmt::format(R"(the job failed with "{}", and not with "{}")", ended->error, *expected));
  } else if (view.run_context.faults_are_tolerable && view.obligation.answer) {
    convict("the job failed although it must survive these faults: " + ended->error);
  } else if (view.run_context.faults_are_tolerable && !model::is_evaluation_error(ended->error)) {
    // Any of the query's own errors will do, since it may have several and meet them in any order.
    convict(fmt::format(R"(the job failed with "{}", and not with its query's "{}")", ended->error,
                        view.obligation.answer.error()));
  }
}

void Live::on_end() {
  if (!ended_) convict("no coordinator reported the job's end");
}

void Schedule::on_fact(const model::Fact& fact) {
  ledger_.apply(fact);
  if (const auto* step = std::get_if<model::AttemptFact>(&fact)) on_step(*step);
  if (const auto* section = std::get_if<model::SectionFact>(&fact)) on_section(*section);
}

void Schedule::on_step(const model::AttemptFact& step) {
  const model::AttemptId& attempt = step.attempt;
  const Lifespan lifespan{attempt.job_attempt, attempt.unit};
  const auto report = [&](std::string_view what) {
    convict(fmt::format("attempt {} {}", to_string(attempt), what), stamp_of(attempt));
  };
  const auto check_splits = [&](std::string_view verdict) {
    if (const std::string wrong = ledger_.discrepancy(attempt); !wrong.empty())
      report(fmt::format("was {} after {}", verdict, wrong));
  };
  const std::size_t cap = view.run_context.lifespan_cap;
  switch (step.step) {
    case model::AttemptStep::started:
      if (++running_[step.task] > cap && cap != 0)
        report(fmt::format("started while its task was already at its cap of {} lifespans at once",
                           cap));
      break;
    case model::AttemptStep::ended: --running_[step.task]; break;
    case model::AttemptStep::completed:
      if (!view.commits(attempt.unit)) return check_splits("complete");
      completed_.insert(lifespan);
      break;
    case model::AttemptStep::assigned:
      if (completed_.contains(lifespan))
        report("was started although its lifespan was known to be complete");
      break;
    case model::AttemptStep::accepted:
      if (!accepted_.insert(lifespan).second)
        report("is the second that its coordinator accepted for its unit");
      check_splits("accepted");
      break;
    default: break;
  }
}

void Schedule::on_section(const model::SectionFact& section) {
  using Step = model::SectionFact::Step;
  const std::size_t cap = view.run_context.materialization_cap;
  std::size_t& running = materializing_[section.job_attempt];
  if (section.step == Step::committed) --running;
  if (section.step == Step::started && number(section.section) != 0 && ++running > cap)
    convict(fmt::format("section {} took the job past the cap of {} materializations",
                        number(section.section), cap));
}

}  // namespace revenant::properties
