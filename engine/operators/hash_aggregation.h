#pragma once

#include <memory>
#include <vector>

#include "engine/operators/accumulator.h"
#include "engine/operators/page_sink.h"

namespace revenant::engine {

/// Holds every group until its input ends, and then emits them in the order they were first seen.
class HashAggregation final : public PageSink {
 public:
  /// `step` and `next` must outlive it.
  HashAggregation(const model::Aggregate& step, std::size_t page_rows, PageSink& next);

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

 private:
  const model::Aggregate& step_;
  std::size_t page_rows_;
  PageSink& next_;
  GroupTable table_;
  std::vector<std::unique_ptr<Accumulator>> accumulators_;
  std::vector<GroupIndex> groups_;
  std::vector<const model::Column*>
      inputs_;                           ///< The keys, then the arguments, of the current page.
  std::vector<model::Column> computed_;  ///< Those of them that the page does not hold.
};

}  // namespace revenant::engine
