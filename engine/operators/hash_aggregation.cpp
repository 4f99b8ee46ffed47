#include "engine/operators/hash_aggregation.h"

#include <numeric>
#include <utility>

#include "engine/operators/vector_evaluator.h"

namespace revenant::engine {
namespace {

model::Schema key_schema(const model::Aggregate& step) {
  model::Schema schema;
  for (const model::Expression& key : step.keys) schema.push_back({"", key.type});
  return schema;
}

}  // namespace

HashAggregation::HashAggregation(const model::Aggregate& step, std::size_t page_rows,
                                 PageSink& next)
    : step_(step), page_rows_(page_rows), next_(next), table_(key_schema(step)) {
  for (const model::AggregateCall& call : step.calls) {
    accumulators_.push_back(Accumulator::make(call.function, call.argument.type));
  }
  computed_.reserve(step.keys.size() + step.calls.size());  // `inputs_` points into it.
  if (step.keys.empty()) table_.assign({}, 1, groups_);
}

Fallible<> HashAggregation::add(const model::Page& page) {
  const std::size_t key_count = step_.keys.size();
  inputs_.clear();
  computed_.clear();
  for (std::size_t i = 0; i < key_count + step_.calls.size(); ++i) {
    const model::Expression& input =
        i < key_count ? step_.keys[i] : step_.calls[i - key_count].argument;
    if (input.kind == model::Expression::Kind::column) {
      inputs_.push_back(&page.columns[input.column]);
      continue;
    }
    auto column = evaluate(input, page);
    if (!column) return tl::unexpected(std::move(column.error()));
    inputs_.push_back(&computed_.emplace_back(std::move(*column)));
  }
  table_.assign(std::span(inputs_).first(key_count), page.rows, groups_);
  for (std::size_t i = 0; i < accumulators_.size(); ++i) {
    accumulators_[i]->resize(table_.keys().rows);
    accumulators_[i]->add(*inputs_[key_count + i], groups_);
  }
  return {};
}

Fallible<> HashAggregation::finish() {
  model::Page all = table_.keys();
  for (const auto& accumulator : accumulators_) {
    accumulator->resize(all.rows);
    auto results = accumulator->results();
    if (!results) return tl::unexpected(std::move(results.error()));
    all.columns.push_back(std::move(*results));
  }
  std::vector<model::RowIndex> rows;
  for (std::size_t first = 0; first < all.rows; first += page_rows_) {
    rows.resize(std::min(page_rows_, all.rows - first));
    std::iota(rows.begin(), rows.end(), first);
    if (auto pushed = next_.add(all.select(rows)); !pushed) return pushed;
  }
  return next_.finish();
}

}  // namespace revenant::engine
