#pragma once

#include <span>

#include "properties/history/row_index.h"

namespace revenant::properties {

/// The states of a history in which readers got rows, and what follows from them alone.
class Timeline {
 public:
  struct Step {
    /// The change to `rows` came within this span, which is one event unless readers got no answer
    /// for a while.
    sim::EventId opens{};
    sim::EventId closes{};
    RowIds rows{};
    std::size_t strays = 0;
    const TableState* state = nullptr;
    bool follows_error = false;  ///< Readers failed during the span.
  };

  /// `history` must outlive it.
  explicit Timeline(const TableHistory& history);

  [[nodiscard]] const TableHistory& history() const { return history_; }
  [[nodiscard]] const RowIndex& index() const { return index_; }

  /// The first is the empty table before any state.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

  /// The first state of each span in which readers failed, although the table had to exist.
  [[nodiscard]] const std::vector<const TableState*>& outages() const { return outages_; }

  /// When readers stopped getting rows for good; zero if they got some at the end.
  [[nodiscard]] sim::EventId dark_from() const { return dark_from_; }

  /// The first step in which a row of `operation` shows.
  [[nodiscard]] std::optional<std::size_t> debut_of(OperationId operation) const {
    return debuts_[sim::raw(operation)];
  }

  /// The step that readers saw when `event` happened.
  [[nodiscard]] std::size_t step_at(sim::EventId event) const;

  /// The steps that readers saw between the beginning of `operation` and its answer.
  [[nodiscard]] std::span<const Step> steps_during(const TableOperation& operation) const;

 private:
  [[nodiscard]] bool need_not_exist(std::size_t state) const;

  const TableHistory& history_;
  RowIndex index_;
  std::vector<Step> steps_{Step{}};
  std::vector<const TableState*> outages_;
  sim::EventId dark_from_{};
  std::vector<std::optional<std::size_t>> debuts_;
};

}  // namespace revenant::properties
