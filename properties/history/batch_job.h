#pragma once

#include <optional>
#include <set>

#include "properties/core/property.h"

/// The judges of a real job that writes a table once, and of which nothing is known but what it
/// does without faults.
namespace revenant::properties {

using RowTexts = std::multiset<std::string>;

/// What a run without faults has shown.
struct BatchPromise {
  RowTexts before;
  RowTexts after;
  RowTexts untouched;  ///< Those that readers had throughout.
};

/// What readers get from one change on.
struct BatchState {
  sim::EventId from{};
  RowTexts rows{};
  std::string error{};   ///< Why they fail, if they do.
  std::string zombie{};  ///< A visible file of an attempt that was run again, with that attempt.
};

struct BatchHistory {
  enum class Ending : std::uint8_t { succeeded, failed, lost };

  std::vector<BatchState> states;  ///< The first is that before the job.
  std::optional<Ending> ending{};
  sim::EventId ended{};
  bool has_retried_a_writer = false;
  bool was_attacked = false;
};

[[nodiscard]] Properties batch_properties();
[[nodiscard]] Judgements judge_batch(const BatchPromise& promise, const BatchHistory& history);

/// "2 old rows and 1 new row"
[[nodiscard]] std::string describe_state(const BatchPromise& promise, const BatchState& state);

[[nodiscard]] RowTexts in_both(const RowTexts& first, const RowTexts& second);

}  // namespace revenant::properties
