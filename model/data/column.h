#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

/// Values of one type, side by side. A NULL still has a slot, which holds zero or empty text.
/// Booleans, dates and timestamps are integers, as in `Value`.
class Column {
 public:
  explicit Column(Type type) : type_(type) {}

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] std::size_t size() const { return nulls_.size(); }

  [[nodiscard]] bool is_null(std::size_t row) const { return nulls_[row] != 0; }
  [[nodiscard]] std::int64_t integer(std::size_t row) const { return words_[row]; }
  [[nodiscard]] double real(std::size_t row) const { return std::bit_cast<double>(words_[row]); }
  [[nodiscard]] std::string_view text(std::size_t row) const {
    const std::int64_t start = row == 0 ? 0 : words_[row - 1];
    return {letters_.data() + start, static_cast<std::size_t>(words_[row] - start)};
  }
  [[nodiscard]] Value value(std::size_t row) const;

  void reserve(std::size_t rows) {
    nulls_.reserve(rows);
    words_.reserve(rows);
  }
  void add_null() { add_slot(static_cast<std::int64_t>(letters_.size()), true); }
  void add_integer(std::int64_t number) { add_slot(number, false); }
  void add_real(double number) { add_slot(std::bit_cast<std::int64_t>(number), false); }
  void add_text(std::string_view text) {
    letters_ += text;
    add_slot(static_cast<std::int64_t>(letters_.size()), false);
  }
  void add(const Value& value);

  /// Appends row `row` of `source`, which has the same type.
  void add_from(const Column& source, std::size_t row);

 private:
  void add_slot(std::int64_t word, bool null) {
    words_.push_back(word);
    nulls_.push_back(null ? 1 : 0);
  }

  Type type_;
  std::vector<std::uint8_t> nulls_;
  std::vector<std::int64_t> words_;  ///< Integers, the bits of doubles, or where each text ends.
  std::string letters_;
};

}  // namespace revenant::model
