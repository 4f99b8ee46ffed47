#pragma once

#include <memory>
#include <vector>

#include "engine/operators/page_sink.h"
#include "model/sql/logical_plan.h"

namespace revenant::engine {

/// The operators of a plan, from just above its scan to `output`. It takes the scan's pages.
class Pipeline final : public PageSink {
 public:
  /// `plan` and `output` must outlive it.
  Pipeline(const model::PlanNode& plan, std::size_t page_rows, PageSink& output);

  Fallible<> add(const model::Page& page) override { return first_->add(page); }
  Fallible<> finish() override { return first_->finish(); }

 private:
  std::vector<std::unique_ptr<PageSink>> operators_;
  PageSink* first_;
};

}  // namespace revenant::engine
