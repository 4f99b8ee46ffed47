#pragma once

#include <memory>
#include <span>

#include "engine/operators/core/failure.h"
#include "engine/operators/core/group_table.h"
#include "model/sql/logical_plan.h"

namespace revenant::engine {

/// The state of one aggregate call for every group. It skips NULLs. Its result does not depend on
/// the order of the rows or on how they were shared out.
class Accumulator {
 public:
  /// It does not look at `call.distinct`.
  [[nodiscard]] static std::unique_ptr<Accumulator> make(const model::AggregateCall& call);

  virtual ~Accumulator() = default;

  /// Makes room for `groups` groups.
  virtual void resize(std::size_t groups) = 0;
  virtual void clear() = 0;
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  /// Adds each row of `values` from `first` on to its group. `values` is null for `count(*)`.
  virtual void add(const model::Column* values, std::size_t first,
                   std::span<const GroupIndex> groups) = 0;
  /// The same for states that another accumulator gave.
  virtual void merge(const model::Column& states, std::size_t first,
                     std::span<const GroupIndex> groups) = 0;

  /// These two give a value for each group.
  [[nodiscard]] virtual Fallible<model::Column> results() const = 0;
  [[nodiscard]] virtual model::Column states() const = 0;
};

}  // namespace revenant::engine
