#include "properties/schedule/judges.h"

#include <algorithm>

#include <fmt/core.h>

namespace revenant::properties {

void Live::on_fact(const model::Fact& fact) {
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  if (ended == nullptr) return;
  ended_ = true;
  const auto& expected = view.obligation.expected_error;
  if (ended->ending == model::JobEnded::Ending::succeeded) {
    if (expected)
      convict(fmt::format("the job succeeded, and was expected to fail with \"{}\"", *expected));
  } else if (view.circumstances.faults_are_tolerable && expected) {
    if (ended->error.find(*expected) != std::string::npos) return;
    convict(fmt::format(R"(the job failed with "{}", and not with "{}")", ended->error, *expected));
  } else if (view.circumstances.faults_are_tolerable && view.obligation.answer) {
    convict("the job failed although it must survive these faults: " + ended->error);
  }
}

void Live::on_end() {
  if (!ended_) convict("no coordinator reported the job's end");
}

void Schedule::on_fact(const model::Fact& fact) {
  if (const auto* read = std::get_if<model::SplitRead>(&fact))
    splits_read_[read->attempt].emplace_back(read->path);
  const auto* step = std::get_if<model::AttemptFact>(&fact);
  if (step == nullptr) return;
  const model::AttemptId& attempt = step->attempt;
  const Lifespan lifespan{attempt.job_attempt, attempt.unit};
  const auto report = [&](std::string_view what) {
    convict(fmt::format("attempt {} {}", to_string(attempt), what), stamp_of(attempt));
  };
  const std::size_t cap = view.circumstances.lifespan_cap;
  switch (step->step) {
    case model::AttemptStep::started:
      if (++running_[step->task] > cap && cap != 0)
        report(fmt::format("took its task past the cap of {} lifespans", cap));
      break;
    case model::AttemptStep::ended: --running_[step->task]; break;
    case model::AttemptStep::completed: completed_.insert(lifespan); break;
    case model::AttemptStep::assigned:
      if (completed_.contains(lifespan))
        report("was started although its lifespan was known to be complete");
      break;
    case model::AttemptStep::accepted:
      if (!accepted_.insert(lifespan).second)
        report("is the second that its coordinator accepted for its unit");
      check_splits(attempt);
      break;
    default: break;
  }
}

void Schedule::check_splits(const model::AttemptId& attempt) {
  std::vector<std::string_view>& read = splits_read_[attempt];
  const std::vector<std::string>& owed = view.obligation.splits_of_unit.at(number(attempt.unit));
  std::sort(read.begin(), read.end());
  if (std::equal(read.begin(), read.end(), owed.begin(), owed.end())) return;
  convict(
      fmt::format("attempt {} was accepted after {} reads, and not one of each of its {} splits",
                  to_string(attempt), read.size(), owed.size()),
      stamp_of(attempt));
}

}  // namespace revenant::properties
