#pragma once

#include "engine/operators/core/group_table.h"
#include "engine/operators/core/operator_context.h"
#include "model/sql/logical_plan.h"

namespace revenant::engine {

/// The right side of a join, held by its keys. Once finished it never changes, so the lifespans of
/// a task can share it.
class JoinTable final : public PageSink {
 public:
  /// `step` and `memory` must outlive it.
  JoinTable(const model::Join& step, const model::Schema& schema, MemoryPool& memory)
      : step_(step),
        rows_(model::Page::empty(schema)),
        keys_(fields_at(schema, step.right_keys)),
        reservation_(memory, "a hash join") {}

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

  [[nodiscard]] const model::Page& rows() const { return rows_; }

  [[nodiscard]] bool has_unique_keys() const { return keys_.size() == rows_.rows; }

  /// For each row of the left side's `page`, the first held row with its keys, or `kNoRow`.
  [[nodiscard]] std::vector<model::RowIndex> first_matches(const model::Page& page) const;
  /// Another held row with the keys of `row`, or `kNoRow`.
  [[nodiscard]] model::RowIndex next_match(model::RowIndex row) const { return next_[row]; }

 private:
  const model::Join& step_;
  model::Page rows_;
  GroupTable keys_;
  std::vector<model::RowIndex> first_;  ///< By group.
  std::vector<model::RowIndex> next_;   ///< By row.
  Reservation reservation_;
};

/// Takes the left side of a join. An inner join keeps that side's order.
class JoinProbe final : public PageSink {
 public:
  /// All must outlive it. `left` is the schema of its pages.
  JoinProbe(const model::Join& step, const model::Schema& left, const JoinTable& table,
            const OperatorContext& context, PageSink& next)
      : step_(step),
        left_(left),
        table_(table),
        page_rows_(context.page_rows()),
        next_(next),
        right_matched_(step.keeps_right() ? table.rows().rows : 0) {}

  Fallible<> add(const model::Page& page) override;
  Fallible<> finish() override;

 private:
  /// For rows that have one match at most, and fit into one page.
  void pair_once(std::vector<model::RowIndex> matches);
  /// Emits each page of pairs that gets full.
  [[nodiscard]] Fallible<> pair_with_each(const model::Page& left,
                                          std::span<const model::RowIndex> first_matches);
  [[nodiscard]] model::Page take_pairs(const model::Page& left);
  [[nodiscard]] Fallible<> emit_matches(const model::Page& left);
  [[nodiscard]] Fallible<> emit_unmatched(const model::Page& left, const std::vector<bool>& matched,
                                          bool of_left);

  const model::Join& step_;
  const model::Schema& left_;
  const JoinTable& table_;
  std::size_t page_rows_;
  PageSink& next_;
  std::vector<model::RowIndex> left_rows_;  ///< These two are the pairs that wait to be emitted.
  std::vector<model::RowIndex> right_rows_;
  std::vector<bool> left_matched_;
  std::vector<bool> right_matched_;
};

}  // namespace revenant::engine
