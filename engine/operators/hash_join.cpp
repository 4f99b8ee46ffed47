#include "engine/operators/hash_join.h"

#include <numeric>

#include "engine/operators/vector_evaluator.h"

namespace revenant::engine {

Fallible<> JoinTable::add(const model::Page& page) {
  std::vector<GroupIndex> groups(page.rows);
  keys_.assign(columns_at(page, step_.right_keys), 0, groups);
  first_.resize(keys_.size(), model::kNoRow);
  if (next_.empty()) next_.reserve(groups.size());
  for (const GroupIndex group : groups)
    next_.push_back(std::exchange(first_[group], static_cast<model::RowIndex>(next_.size())));
  rows_.add_range(page, 0, page.rows);
  return reservation_.resize(rows_.bytes() + keys_.bytes() +
                             (first_.size() + next_.size()) * sizeof(model::RowIndex));
}

Fallible<> JoinTable::finish() {
  keys_.seal();
  return {};
}

std::vector<model::RowIndex> JoinTable::first_matches(const model::Page& page) const {
  std::vector<GroupIndex> matches(page.rows);
  keys_.find(columns_at(page, step_.left_keys), matches);
  // Groups are then numbered as the rows are.
  static_assert(GroupTable::kNone == model::kNoRow);
  if (has_unique_keys()) return matches;
  for (GroupIndex& match : matches)
    match = match == GroupTable::kNone ? model::kNoRow : first_[match];
  return matches;
}

Fallible<> JoinProbe::add(const model::Page& page) {
  left_matched_.assign(step_.keeps_left() ? page.rows : 0, false);
  std::vector<model::RowIndex> matches = table_.first_matches(page);
  if (table_.has_unique_keys() && page.rows <= page_rows_) {
    pair_once(std::move(matches));
  } else if (auto paired = pair_with_each(page, matches); !paired) {
    return paired;
  }
  return emit_matches(page).and_then([&] { return emit_unmatched(page, left_matched_, true); });
}

void JoinProbe::pair_once(std::vector<model::RowIndex> matches) {
  left_rows_.resize(matches.size());
  auto pairs =
      static_cast<model::RowIndex>(std::ranges::find(matches, model::kNoRow) - matches.begin());
  std::iota(left_rows_.begin(), left_rows_.begin() + pairs, 0);
  for (model::RowIndex row = pairs; row < matches.size(); ++row) {
    const model::RowIndex match = matches[row];
    left_rows_[pairs] = row;
    matches[pairs] = match;
    pairs += match == model::kNoRow ? 0U : 1U;
  }
  left_rows_.resize(pairs);
  matches.resize(pairs);
  right_rows_ = std::move(matches);
}

Fallible<> JoinProbe::pair_with_each(const model::Page& left,
                                     std::span<const model::RowIndex> first_matches) {
  left_rows_.reserve(std::min(page_rows_, table_.rows().rows));
  right_rows_.reserve(left_rows_.capacity());
  for (model::RowIndex row = 0; row < left.rows; ++row) {
    for (model::RowIndex match = first_matches[row]; match != model::kNoRow;
         match = table_.next_match(match)) {
      left_rows_.push_back(row);
      right_rows_.push_back(match);
      if (left_rows_.size() < page_rows_) continue;
      if (auto emitted = emit_matches(left); !emitted) return emitted;
    }
  }
  return {};
}

Fallible<> JoinProbe::finish() {
  return emit_unmatched(model::Page::empty(left_), right_matched_, false).and_then([&] {
    return next_.finish();
  });
}

model::Page JoinProbe::take_pairs(const model::Page& left) {
  // Where no row matches twice, as many pairs as rows are each row in its order.
  const bool is_whole = table_.has_unique_keys() && left_rows_.size() == left.rows;
  model::Page pairs = is_whole ? left : left.select(left_rows_);
  model::Page right = table_.rows().select(right_rows_);
  std::move(right.columns.begin(), right.columns.end(), std::back_inserter(pairs.columns));
  left_rows_.clear();
  right_rows_.clear();
  return pairs;
}

Fallible<> JoinProbe::emit_matches(const model::Page& left) {
  if (left_rows_.empty()) return {};
  if (step_.residual) {
    const std::vector<model::RowIndex> left_rows = left_rows_;
    const std::vector<model::RowIndex> right_rows = right_rows_;
    const auto kept = rows_where(*step_.residual, take_pairs(left));
    if (!kept) return tl::unexpected(kept.error());
    for (const model::RowIndex pair : *kept) {
      left_rows_.push_back(left_rows[pair]);
      right_rows_.push_back(right_rows[pair]);
    }
  }
  for (std::size_t pair = 0; step_.keeps_left() && pair < left_rows_.size(); ++pair)
    left_matched_[left_rows_[pair]] = true;
  for (std::size_t pair = 0; step_.keeps_right() && pair < right_rows_.size(); ++pair)
    right_matched_[right_rows_[pair]] = true;
  return next_.add(take_pairs(left));
}

Fallible<> JoinProbe::emit_unmatched(const model::Page& left, const std::vector<bool>& matched,
                                     bool of_left) {
  for (model::RowIndex row = 0; row < matched.size(); ++row) {
    if (matched[row]) continue;
    left_rows_.push_back(of_left ? row : model::kNoRow);
    right_rows_.push_back(of_left ? model::kNoRow : row);
    if (left_rows_.size() < page_rows_) continue;
    if (auto added = next_.add(take_pairs(left)); !added) return added;
  }
  return left_rows_.empty() ? Fallible<>{} : next_.add(take_pairs(left));
}

}  // namespace revenant::engine
