// A segment is a run of rows with equal pre-grouped keys. Those keys are stored once for each
// segment and never hashed: a group is known by its segment's number and its other keys.

#include <algorithm>

#include "engine/config/bugs/queries.h"
#include "engine/operators/aggregation/aggregation.h"
#include "sim/kernel/check.h"

namespace revenant::engine {
namespace {

std::size_t position_in(const model::Channels& channels, std::size_t channel) {
  return static_cast<std::size_t>(std::ranges::find(channels, channel) - channels.begin());
}

/// Planner and worker are separate programs, so the operator does not trust the plan.
model::Channels keys_not_pre_grouped(const Aggregation& aggregation) {
  model::Channels others = aggregation.step.keys;
  sim::check(!aggregation.pre_grouped.empty(), "a segmented aggregation has pre-grouped keys");
  for (const std::size_t key : aggregation.pre_grouped)
    sim::check(std::erase(others, key) > 0, "pre-grouped keys are among the grouping keys");
  return others;
}

model::Schema with_segment_number(model::Schema keys) {
  keys.push_back({"segment", model::Type::bigint});
  return keys;
}

class SegmentedAggregation final : public AggregationOperator {
 public:
  SegmentedAggregation(const Aggregation& aggregation, const model::Schema& input,
                       const OperatorContext& context, PageSink& next)
      : AggregationOperator(aggregation, context, next),
        pre_grouped_(aggregation.pre_grouped),
        others_(keys_not_pre_grouped(aggregation)),
        flush_threshold_(context.knobs.size(settings::flush_threshold)),
        segments_(model::Page::empty(fields_at(input, pre_grouped_))),
        table_(with_segment_number(fields_at(input, others_))) {}

  // The last segment may go on in the next page, and all before it are complete.
  Fallible<> add(const model::Page& page) override {
    if (page.rows == 0) return {};
    const KeyColumns keys = columns_at(page, pre_grouped_);
    find_starts(keys, page.rows);
    const std::size_t last_start = starts_.empty() ? 0 : starts_.back();
    if (!starts_.empty()) {
      aggregate(page, keys, 0, last_start);
      if (auto flushed = account().and_then(
              [&] { return group_count() >= flush_threshold_ ? flush() : Fallible<>{}; });
          !flushed)
        return flushed;
    }
    aggregate(page, keys, last_start, page.rows);
    return account();
  }

 private:
  /// Sets `starts_` to the rows at which a new segment begins.
  void find_starts(const KeyColumns& keys, std::size_t rows) {
    const auto same = [&](std::size_t row, std::size_t other) {
      bool equal = true;
      for (const model::Column* key : keys) equal = equal && key->same(row, *key, other);
      return equal;
    };
    bool continues = segments_.rows > 0;
    for (std::size_t i = 0; continues && i < keys.size(); ++i)
      continues = keys[i]->same(0, segments_.columns[i], segments_.rows - 1);
    starts_.assign(continues ? 0 : 1, 0);
    // Equal keys are adjacent, so a segment's end can be found by doubling and then halving.
    for (std::size_t start = 0;;) {
      std::size_t inside = start;
      std::size_t stride = 1;
      for (; inside + stride < rows && same(start, inside + stride); stride *= 2) inside += stride;
      for (stride /= 2; stride > 0; stride /= 2) {
        if (inside + stride < rows && same(start, inside + stride)) inside += stride;
      }
      start = inside + 1;
      if (start == rows) return;
      starts_.push_back(static_cast<model::RowIndex>(start));
    }
  }

  void aggregate(const model::Page& page, const KeyColumns& keys, std::size_t first,
                 std::size_t end) {
    groups_.resize(end - first);
    const auto next_start = std::lower_bound(starts_.begin(), starts_.end(), first);
    const std::span starts(next_start, std::lower_bound(next_start, starts_.end(), end));
    for (std::size_t i = 0; i < keys.size(); ++i) segments_.columns[i].add_rows(*keys[i], starts);
    std::size_t row = first;
    const auto fill_until = [&](std::size_t stop) {
      const auto segment = static_cast<GroupIndex>(segments_.rows - 1);
      for (; row < stop; ++row) groups_[row - first] = segment;
    };
    for (const model::RowIndex start : starts) {
      fill_until(start);
      ++segments_.rows;
    }
    fill_until(end);
    if (!others_.empty()) divide_segments(page, first);
    states.add(page, first, groups_, group_count());
  }

  /// Turns the segment numbers in `groups_` into group numbers.
  void divide_segments(const model::Page& page, std::size_t first) {
    const std::span<std::int64_t> numbers = segment_of_row_.reset_to_integers(page.rows);
    std::copy(groups_.begin(), groups_.end(), numbers.subspan(first).begin());
    KeyColumns keys = columns_at(page, others_);
    keys.push_back(&segment_of_row_);
    table_.assign(keys, first, groups_);
  }

  model::Page drain_keys() override {
    const model::Page& known = table_.keys();
    std::vector<model::RowIndex> segment_of_group(group_count());
    for (model::RowIndex group = 0; group < segment_of_group.size(); ++group)
      segment_of_group[group] =
          others_.empty() ? group
                          : static_cast<model::RowIndex>(known.columns.back().integer(group));
    model::Page keys{{}, segment_of_group.size()};
    for (const std::size_t key : step.keys) {
      const std::size_t position = position_in(pre_grouped_, key);
      if (position == pre_grouped_.size()) {
        keys.columns.push_back(known.columns[position_in(others_, key)]);
      } else {
        const model::Column& of_segments = segments_.columns[position];
        keys.columns.emplace_back(of_segments.type()).add_rows(of_segments, segment_of_group);
      }
    }
    segments_.clear();
    table_.clear();
    return keys;
  }

  [[nodiscard]] std::size_t key_bytes() const override {
    return segments_.bytes() + table_.bytes();
  }
  [[nodiscard]] std::size_t group_count() const {
    return others_.empty() ? segments_.rows : table_.size();
  }

  const model::Channels& pre_grouped_;
  model::Channels others_;
  std::size_t flush_threshold_;
  model::Page segments_;  ///< The pre-grouped keys of each segment since the last flush.
  GroupTable table_;      ///< By the other keys, then the segment's number.
  std::vector<model::RowIndex> starts_;
  std::vector<GroupIndex> groups_;
  model::Column segment_of_row_{model::Type::bigint};
};

}  // namespace

std::unique_ptr<PageSink> make_segmented_aggregation(const Aggregation& aggregation,
                                                     const model::Schema& input,
                                                     const OperatorContext& context,
                                                     PageSink& next) {
  auto made = std::make_unique<SegmentedAggregation>(aggregation, input, context, next);
  if (!context.knobs.is_on(bugs::lose_deferred_tail)) return made;
  return losing_deferred_tails(std::move(made), aggregation.pre_grouped);
}

}  // namespace revenant::engine
