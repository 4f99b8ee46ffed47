#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

using RowIndex = std::uint32_t;

/// Stands for a row of NULLs where rows are chosen.
inline constexpr RowIndex kNoRow = UINT32_MAX;

/// Values of one type, side by side. A NULL still has a slot, which holds zero or empty text.
/// Booleans, dates and timestamps are integers, as in `Value`.
class Column {
 public:
  static constexpr std::size_t kBytesPerSlot = 9;

  explicit Column(Type type) : type_(type) {}

  /// `rows` times the same value.
  [[nodiscard]] static Column repeating(Type type, const Value& value, std::size_t rows);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] std::size_t size() const { return words_.size(); }

  [[nodiscard]] bool is_null(std::size_t row) const { return may_have_nulls() && nulls_[row] != 0; }
  [[nodiscard]] bool may_have_nulls() const { return !nulls_.empty(); }
  [[nodiscard]] std::int64_t integer(std::size_t row) const { return words_[row]; }
  [[nodiscard]] double real(std::size_t row) const { return std::bit_cast<double>(words_[row]); }
  [[nodiscard]] std::string_view text(std::size_t row) const {
    const std::int64_t start = row == 0 ? 0 : words_[row - 1];
    return {letters_.data() + start, static_cast<std::size_t>(words_[row] - start)};
  }
  [[nodiscard]] Value value(std::size_t row) const;
  /// The memory that the values need. It does not depend on the standard library.
  [[nodiscard]] std::size_t bytes() const { return kBytesPerSlot * size() + letters_.size(); }

  /// Of anything but text: equal for values that SQL groups together, and zero for NULL.
  [[nodiscard]] std::int64_t key_bits(std::size_t row) const {
    return type_ == Type::float8 ? std::bit_cast<std::int64_t>(canonical(real(row))) : words_[row];
  }
  /// Whether the values belong to one group: NULL equals NULL, NaN equals NaN, and 0 equals -0.
  [[nodiscard]] bool same(std::size_t row, const Column& other, std::size_t other_row) const {
    return is_null(row) == other.is_null(other_row) &&
           (type_ == Type::text ? is_same_text(text(row), other.text(other_row))
                                : key_bits(row) == other.key_bits(other_row));
  }
  /// Negative, zero or positive, in the order of `model::compare`. Zero where `same` holds.
  [[nodiscard]] int compare(std::size_t row, const Column& other, std::size_t other_row) const;

  /// Sets `changes[i]` to 1 if row `first + i` is not `same` as the one before, from i = 1 on.
  void mark_changes(std::size_t first, std::span<std::uint8_t> changes) const;

  void reserve(std::size_t rows) { words_.reserve(rows); }
  void add_null() {
    nulls_.resize(size());
    nulls_.push_back(1);
    words_.push_back(static_cast<std::int64_t>(letters_.size()));
  }
  void add_integer(std::int64_t number) { add_slot(number); }
  void add_real(double number) { add_slot(std::bit_cast<std::int64_t>(number)); }
  void add_text(std::string_view text) {
    letters_ += text;
    add_slot(static_cast<std::int64_t>(letters_.size()));
  }
  void add(const Value& value);

  /// Appends row `row` of `source`, which has the same type.
  void add_from(const Column& source, std::size_t row) {
    if (source.is_null(row)) return add_null();
    if (type_ == Type::text) return add_text(source.text(row));
    add_slot(source.words_[row]);
  }
  /// Appends the `chosen` rows of `source`, in that order.
  void add_rows(const Column& source, std::span<const RowIndex> chosen);
  /// Appends `count` rows of `source` from `first` on.
  void add_range(const Column& source, std::size_t first, std::size_t count);
  /// Drops the values, and keeps their room.
  void clear();
  /// Makes it `rows` integers that are not NULL, for the caller to set.
  [[nodiscard]] std::span<std::int64_t> reset_to_integers(std::size_t rows) {
    nulls_.clear();
    words_.resize(rows);
    return words_;
  }

 private:
  /// Most keys are too short to be worth a call, and neighbours tend to differ at their ends.
  [[nodiscard]] static bool is_same_text(std::string_view left, std::string_view right) {
    if (left.size() != right.size() || left.size() > 8) return left == right;
    std::size_t unequal = left.size();
    while (unequal > 0 && left[unequal - 1] == right[unequal - 1]) --unequal;
    return unequal == 0;
  }

  void add_slot(std::int64_t word) {
    words_.push_back(word);
    if (may_have_nulls()) nulls_.push_back(0);
  }

  Type type_;
  std::vector<std::uint8_t> nulls_;  ///< Empty as long as no value can be NULL.
  std::vector<std::int64_t> words_;  ///< Integers, the bits of doubles, or where each text ends.
  std::string letters_;
};

}  // namespace revenant::model
