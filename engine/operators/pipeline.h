#pragma once

#include <functional>

#include "engine/operators/core/page_source.h"
#include "engine/operators/hash_join.h"
#include "engine/planner/operator_tree.h"

namespace revenant::engine {

using SharedJoinTable = std::shared_ptr<const JoinTable>;

/// What an attempt gives its operators to read.
class Inputs {
 public:
  using Build = std::function<Fallible<SharedJoinTable>()>;

  virtual ~Inputs() = default;

  /// `leaf` is a scan or an exchange.
  [[nodiscard]] virtual std::unique_ptr<PageSource> open(const Operator& leaf) = 0;

  /// The task's one table for `join`, which has a shared build. It calls `build` unless another
  /// lifespan has, and blocks until the table is there.
  [[nodiscard]] virtual Fallible<SharedJoinTable> share(const Operator& join,
                                                        const Build& build) = 0;
};

/// Runs `root` and all below it into `output`, and finishes that. A join reads its right side
/// first, and a union its inputs in turn. All tasks of a stage keep to that order, so streams with
/// bounded buffers cannot deadlock.
[[nodiscard]] Fallible<> run_operators(const Operator& root, const OperatorContext& context,
                                       Inputs& inputs, PageSink& output);

}  // namespace revenant::engine
