#include "properties/history/batch_job.h"

#include <fmt/core.h>

#include "properties/history/judges.h"

namespace revenant::properties {
namespace {

constexpr std::string_view kRowsProperty = "rows";
constexpr std::string_view kSettles = "settles";
constexpr std::string_view kContinuity = "continuity";

RowTexts without(const RowTexts& all, const RowTexts& some) {
  RowTexts rest;
  std::ranges::set_difference(all, some, std::inserter(rest, rest.end()));
  return rest;
}

std::string count_rows(const RowTexts& rows, std::string_view kind) {
  return fmt::format("{} {}{}", rows.size(), kind, rows.size() == 1 ? "row" : "rows");
}

std::string sample_rows(const RowTexts& rows, std::string_view kind = "") {
  return fmt::format("{} ({:.120}{})", count_rows(rows, kind), *rows.begin(),
                     rows.size() > 1 ? ", …" : "");
}

class BatchJudge {
 public:
  BatchJudge(const BatchPromise& promise, const BatchHistory& history)
      : promise_(promise), history_(history) {
    const bool has_failed = history.ending && !has_succeeded();
    const bool replaces = promise.untouched != promise.before;
    judgements[kNoZombie].was_tested = history.has_retried_a_writer;
    judgements[kRowsProperty].was_tested = has_succeeded();
    judgements[kContinuity].was_tested = has_succeeded() && history.was_attacked;
    judgements[kSettles].was_tested = has_failed;
    judgements[kDurable].was_tested = replaces ? has_failed : !promise.before.empty();
    judgements[kAtomic].was_tested = history.states.size() > 1;
    if (has_failed) judge_failure();
    for (const BatchState& state : history.states) judge_state(state);
    if (has_succeeded()) judge_success();
  }

  Judgements judgements;

 private:
  [[nodiscard]] bool has_succeeded() const {
    return history_.ending == BatchHistory::Ending::succeeded;
  }
  [[nodiscard]] const BatchState& last() const { return history_.states.back(); }
  [[nodiscard]] bool is_whole(const BatchState& state) const {
    return state.error.empty() && (state.rows == promise_.before || state.rows == promise_.after);
  }

  void convict(std::string_view property, sim::EventId event, std::string message,
               bool is_permanent = true) {
    Judgement& judgement = judgements[property];
    judgement.was_tested = true;
    if (!judgement.violation)
      judgement.violation = {std::string(property), std::move(message), event,
                             sim::Stamp::none,      is_permanent,       has_succeeded()};
  }

  void judge_state(const BatchState& state) {
    if (!state.zombie.empty())
      convict(kNoZombie, state.from, "readers saw " + state.zombie, !last().zombie.empty());
    if (!state.error.empty())
      convict(kDurable, state.from, "a reader fails: " + state.error, !last().error.empty());
    else if (const RowTexts lost = without(promise_.untouched, state.rows); !lost.empty())
      convict(
          kDurable, state.from,
          fmt::format("readers have lost {} that the job was to leave alone", sample_rows(lost)),
          !without(promise_.untouched, last().rows).empty());
    if (!is_whole(state))
      convict(kAtomic, state.from,
              "readers saw a part of the job's change: " + describe_state(promise_, state),
              !is_whole(last()));
  }

  void judge_success() {
    const auto later =
        std::ranges::upper_bound(history_.states, history_.ended, {}, &BatchState::from);
    if (later != history_.states.end())
      convict(kContinuity, later->from, "the table changed after the job had succeeded",
              last().rows != promise_.after);
    for (const BatchState* state : {&*std::prev(later), &last()}) {
      const RowTexts missing = without(promise_.after, state->rows);
      const RowTexts extra = without(state->rows, promise_.after);
      if (missing.empty() && extra.empty()) continue;
      convict(kRowsProperty, std::max(state->from, history_.ended),
              missing.empty() ? fmt::format("the job succeeded, and readers get {} too many",
                                            sample_rows(extra))
                              : "the job succeeded, and readers miss " + sample_rows(missing),
              last().rows != promise_.after);
    }
  }

  // An error is no promise that nothing was committed, so the whole new table will do.
  void judge_failure() {
    if (is_whole(last())) return;
    const sim::EventId event = std::max(last().from, history_.ended);
    const std::string_view ending =
        history_.ending == BatchHistory::Ending::lost ? "the driver was lost" : "the job failed";
    const RowTexts added = without(last().rows, promise_.before);
    if (const RowTexts lost = without(promise_.before, last().rows); !lost.empty())
      convict(kDurable, event,
              fmt::format("{}, and readers have lost {}{}", ending, sample_rows(lost, "old "),
                          added.empty() ? "; no new rows are in their place" : ""));
    if (!added.empty())
      convict(kSettles, event,
              fmt::format("{}, and a part of its output stays visible: {}", ending,
                          sample_rows(added, "new ")));
  }

  const BatchPromise& promise_;
  const BatchHistory& history_;
};

}  // namespace

Properties batch_properties() {
  Properties all{
      of_tables(kNoZombie, "readers never see a file of a task attempt that is run again",
                "no attempt that had written was run again"),
      of_tables(kContinuity, "once the job has succeeded, nothing changes that readers see",
                "no job succeeded with a fault behind it"),
      of_tables(kSettles, "a job that does not succeed leaves all of its output visible, or none",
                "every job succeeded"),
      of_tables(kDurable,
                "every state can be read, and old rows go only if the job does all its work",
                "the table had no rows, or no job that was to replace some failed"),
      of_tables(kRowsProperty,
                "once the job has succeeded, readers get the rows that it gives without faults",
                "no job succeeded"),
      of_tables(kAtomic, "readers see the old table or the new one, and nothing between",
                "no job changed the table")};
  all.back().by_default = false;
  return all;
}

Judgements judge_batch(const BatchPromise& promise, const BatchHistory& history) {
  return BatchJudge(promise, history).judgements;
}

std::string describe_state(const BatchPromise& promise, const BatchState& state) {
  if (!state.error.empty()) return "an error";
  return fmt::format("{} of the {} and {}", in_both(state.rows, promise.before).size(),
                     count_rows(promise.before, "old "),
                     count_rows(without(state.rows, promise.before), "new "));
}

RowTexts in_both(const RowTexts& first, const RowTexts& second) {
  RowTexts both;
  std::ranges::set_intersection(first, second, std::inserter(both, both.end()));
  return both;
}

}  // namespace revenant::properties
