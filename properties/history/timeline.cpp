#include "properties/history/timeline.h"

#include <algorithm>

namespace revenant::properties {

Timeline::Timeline(const TableHistory& history)
    : history_(history), index_(history), debuts_(history.operations.size()) {
  std::optional<Step> open;
  for (std::size_t i = 0; i < history.states.size(); ++i) {
    const TableState& state = history.states[i];
    if (!open) open = Step{state.event};
    if (state.reading.kind == Reading::Kind::waits) continue;
    if (state.reading.kind == Reading::Kind::error) {
      if (!open->follows_error && need_not_exist(i))
        open.reset();
      else if (!std::exchange(open->follows_error, true))
        outages_.push_back(&state);
      continue;
    }
    auto [rows, strays] = index_.find(state.reading.rows);
    for (const RowId row : rows) {
      auto& debut = debuts_[sim::raw(row.author)];
      debut = debut.value_or(steps_.size());
    }
    steps_.push_back(
        {open->opens, state.event, std::move(rows), strays, &state, open->follows_error});
    open.reset();
  }
  if (open) dark_from_ = std::max(open->opens, sim::EventId{1});
}

// A format may make its table with the first commit.
bool Timeline::need_not_exist(std::size_t state) const {
  if (!steps_.back().rows.empty() || (steps_.size() > 1 && !history_.is_new)) return false;
  const bool is_last = state + 1 == history_.states.size();
  return std::ranges::none_of(history_.operations, [&](const TableOperation& each) {
    return each.changes_rows() && each.claim == TableOperation::Claim::committed &&
           (is_last || each.answered < history_.states[state + 1].event);
  });
}

std::size_t Timeline::step_at(sim::EventId event) const {
  const auto later = std::ranges::upper_bound(steps_, event, {}, &Step::closes);
  return static_cast<std::size_t>(later - steps_.begin()) - 1;
}

std::span<const Timeline::Step> Timeline::steps_during(const TableOperation& operation) const {
  const auto last = operation.answered == sim::EventId{}
                        ? steps_.end()
                        : std::ranges::upper_bound(steps_, operation.answered, {}, &Step::opens);
  return {steps_.begin() + static_cast<std::ptrdiff_t>(step_at(operation.begun)), last};
}

}  // namespace revenant::properties
