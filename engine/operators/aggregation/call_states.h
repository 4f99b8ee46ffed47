#pragma once

#include <optional>

#include "engine/operators/aggregation/accumulator.h"
#include "engine/planner/operator_tree.h"

namespace revenant::engine {

/// The states of all the calls of one aggregation, for groups that its operator numbers.
class CallStates {
 public:
  /// `aggregation` must outlive it.
  explicit CallStates(const Aggregation& aggregation);

  /// Adds each row of `page` from `first` on to its group, of which there are now `group_count`.
  void add(const model::Page& page, std::size_t first, std::span<const GroupIndex> groups,
           std::size_t group_count);

  /// Appends a column for each call to `keys`, which has a row for each group, and forgets them.
  [[nodiscard]] Fallible<> drain_into(model::Page& keys);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Call {
    std::optional<std::size_t> argument;
    std::unique_ptr<Accumulator> accumulator;
    std::optional<GroupTable> seen{};  ///< For DISTINCT: each pair of a group and a value.
  };

  Aggregation::Phase phase_;
  std::vector<Call> calls_;
};

}  // namespace revenant::engine
