#include "engine/operators/pipeline.h"

#include "engine/operators/hash_aggregation.h"
#include "engine/operators/vector_evaluator.h"

namespace revenant::engine {
namespace {

Fallible<model::Page> transform(const model::Project& step, const model::Page& page) {
  return project(step.outputs, page);
}

Fallible<model::Page> transform(const model::Filter& step, const model::Page& page) {
  return evaluate(step.predicate, page).map([&](const model::Column& truth) {
    std::vector<model::RowIndex> kept;
    for (model::RowIndex row = 0; row < page.rows; ++row) {
      if (!truth.is_null(row) && truth.integer(row) != 0) kept.push_back(row);
    }
    return page.select(kept);
  });
}

/// An operator that holds nothing between pages.
template <class Step>
class PageByPage final : public PageSink {
 public:
  PageByPage(const Step& step, PageSink& next) : step_(step), next_(next) {}

  Fallible<> add(const model::Page& page) override {
    return transform(step_, page).and_then([&](const model::Page& result) {
      return next_.add(result);
    });
  }
  Fallible<> finish() override { return next_.finish(); }

 private:
  const Step& step_;
  PageSink& next_;
};

std::unique_ptr<PageSink> make_operator(const model::PlanNode& node, std::size_t page_rows,
                                        PageSink& next) {
  if (const auto* filter = std::get_if<model::Filter>(&node.step)) {
    return std::make_unique<PageByPage<model::Filter>>(*filter, next);
  }
  if (const auto* projection = std::get_if<model::Project>(&node.step)) {
    return std::make_unique<PageByPage<model::Project>>(*projection, next);
  }
  return std::make_unique<HashAggregation>(std::get<model::Aggregate>(node.step), page_rows, next);
}

}  // namespace

Pipeline::Pipeline(const model::PlanNode& plan, std::size_t page_rows, PageSink& output)
    : first_(&output) {
  for (const model::PlanNode* node = &plan; !node->inputs.empty(); node = &node->inputs.front()) {
    first_ = operators_.emplace_back(make_operator(*node, page_rows, *first_)).get();
  }
}

}  // namespace revenant::engine
