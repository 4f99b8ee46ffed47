#pragma once

#include <algorithm>
#include <numeric>

#include "engine/operators/core/operator_context.h"

namespace revenant::engine {

/// Holds all its input, and then emits it in the order of `keys`.
class Sorter final : public PageSink {
 public:
  /// All must outlive it.
  Sorter(const model::Channels& keys, const model::Schema& schema, const OperatorContext& context,
         PageSink& next)
      : keys_(keys),
        context_(context),
        next_(next),
        rows_(model::Page::empty(schema)),
        reservation_(context.memory, "a sort") {}

  Fallible<> add(const model::Page& page) override {
    rows_.add_range(page, 0, page.rows);
    return reservation_.resize(rows_.bytes() + rows_.rows * sizeof(model::RowIndex));
  }

  Fallible<> finish() override {
    std::vector<model::RowIndex> order(rows_.rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](model::RowIndex left, model::RowIndex right) {
      return rows_.compare(keys_, left, rows_, right) < 0;
    });
    return context_.add_in_pages(rows_.select(order), next_).and_then([&] {
      return next_.finish();
    });
  }

 private:
  const model::Channels& keys_;
  const OperatorContext& context_;
  PageSink& next_;
  model::Page rows_;
  Reservation reservation_;
};

}  // namespace revenant::engine
