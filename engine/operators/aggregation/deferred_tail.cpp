#include <algorithm>
#include <numeric>

#include "engine/operators/aggregation/aggregation.h"

namespace revenant::engine {
namespace {

/// Holds back the last segment of a page that has several. If the next page goes on with that
/// segment, it takes the place of what was held.
class LosesDeferredTail final : public PageSink {
 public:
  LosesDeferredTail(std::unique_ptr<PageSink> aggregation, const model::Channels& pre_grouped)
      : aggregation_(std::move(aggregation)), pre_grouped_(pre_grouped) {}

  Fallible<> add(const model::Page& page) override {
    if (page.rows == 0) return {};
    if (tail_.rows > 0 && is_one_segment(tail_, 0, page, 0)) tail_ = {};
    std::size_t last_start = page.rows - 1;
    while (last_start > 0 && is_one_segment(page, last_start - 1, page, last_start)) --last_start;
    const std::size_t head = last_start == 0 ? page.rows : last_start;
    std::vector<model::RowIndex> rows(page.rows);
    std::iota(rows.begin(), rows.end(), 0);
    return aggregation_->add(std::exchange(tail_, page.select(std::span(rows).subspan(head))))
        .and_then([&] { return aggregation_->add(page.select(std::span(rows).first(head))); });
  }

  Fallible<> finish() override {
    return aggregation_->add(tail_).and_then([&] { return aggregation_->finish(); });
  }

 private:
  [[nodiscard]] bool is_one_segment(const model::Page& page, std::size_t row,
                                    const model::Page& other, std::size_t other_row) const {
    return std::ranges::all_of(pre_grouped_, [&](std::size_t key) {
      return page.columns[key].same(row, other.columns[key], other_row);
    });
  }

  std::unique_ptr<PageSink> aggregation_;
  const model::Channels& pre_grouped_;
  model::Page tail_;
};

}  // namespace

std::unique_ptr<PageSink> losing_deferred_tails(std::unique_ptr<PageSink> aggregation,
                                                const model::Channels& pre_grouped) {
  return std::make_unique<LosesDeferredTail>(std::move(aggregation), pre_grouped);
}

}  // namespace revenant::engine
