#pragma once

#include <memory>
#include <span>

#include "engine/messages/failure.h"
#include "engine/operators/group_table.h"
#include "model/sql/logical_plan.h"

namespace revenant::engine {

using AggregateFunction = model::AggregateCall::Function;

/// The state of one aggregate call for every group. It skips NULLs, and its result does not
/// depend on the order of the rows beyond the last bits of a double.
class Accumulator {
 public:
  [[nodiscard]] static std::unique_ptr<Accumulator> make(AggregateFunction function,
                                                         model::Type argument);

  virtual ~Accumulator() = default;

  /// Makes room for `groups` groups.
  virtual void resize(std::size_t groups) = 0;

  /// Adds each row of `values` to the group at the same position.
  virtual void add(const model::Column& values, std::span<const GroupIndex> groups) = 0;

  /// A value for each group.
  [[nodiscard]] virtual Fallible<model::Column> results() const = 0;
};

}  // namespace revenant::engine
