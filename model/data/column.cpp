#include "model/data/column.h"

#include <algorithm>

namespace revenant::model {

Column Column::repeating(Type type, const Value& value, std::size_t rows) {
  Column column(type);
  if (const auto* integer = std::get_if<std::int64_t>(&value);
      integer != nullptr && type != Type::text && type != Type::float8) {
    column.words_.assign(rows, *integer);
    return column;
  }
  column.reserve(rows);
  for (std::size_t row = 0; row < rows; ++row) column.add(value);
  return column;
}

Value Column::value(std::size_t row) const {
  if (is_null(row)) return {};
  if (type_ == Type::text) return std::string(text(row));
  if (type_ == Type::float8) return real(row);
  return integer(row);
}

void Column::add(const Value& value) {
  if (model::is_null(value)) return add_null();
  if (type_ == Type::text) return add_text(std::get<std::string>(value));
  if (type_ == Type::float8) return add_real(std::get<double>(value));
  add_integer(std::get<std::int64_t>(value));
}

int Column::compare(std::size_t row, const Column& other, std::size_t other_row) const {
  if (is_null(row) || other.is_null(other_row))
    return sign_of(is_null(row), other.is_null(other_row));
  if (type_ == Type::text) return text(row).compare(other.text(other_row));
  if (type_ == Type::float8) return model::compare(real(row), other.real(other_row));
  return sign_of(integer(row) > other.integer(other_row), integer(row) < other.integer(other_row));
}

void Column::add_range(const Column& source, std::size_t first, std::size_t count) {
  if (count == 0) return;
  if (may_have_nulls() || source.may_have_nulls()) nulls_.resize(size() + count);
  if (source.may_have_nulls())
    std::ranges::copy(std::span(source.nulls_).subspan(first, count), &nulls_[size()]);
  const auto words = std::span(source.words_).subspan(first, count);
  words_.insert(words_.end(), words.begin(), words.end());
  if (type_ != Type::text) return;
  const std::int64_t start = first == 0 ? 0 : source.words_[first - 1];
  for (std::int64_t& end : std::span(words_).last(count)) end += std::ssize(letters_) - start;
  letters_.append(source.letters_.data() + start, static_cast<std::size_t>(words.back() - start));
}

// Through pointers, since a write of a byte would make the compiler load each vector again.
void Column::add_rows(const Column& source, std::span<const RowIndex> chosen) {
  const std::size_t start = size();
  words_.resize(start + chosen.size());
  std::int64_t* const words = words_.data() + start;
  const std::int64_t* const source_words = source.words_.data();
  bool needs_nulls = may_have_nulls() || source.may_have_nulls();
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i] != kNoRow) [[likely]] {
      words[i] = source_words[chosen[i]];
    } else {
      needs_nulls = true;
    }
  }
  if (needs_nulls) {
    nulls_.resize(size());
    std::uint8_t* const nulls = nulls_.data() + start;
    for (std::size_t i = 0; i < chosen.size(); ++i)
      nulls[i] = chosen[i] == kNoRow || source.is_null(chosen[i]) ? 1 : 0;
  }
  if (type_ != Type::text) return;
  const std::size_t known = letters_.size();
  std::size_t end = known;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    end += chosen[i] == kNoRow ? 0 : source.text(chosen[i]).size();
    words[i] = static_cast<std::int64_t>(end);
  }
  letters_.resize(end);
  char* next = letters_.data() + known;
  for (const RowIndex row : chosen) {
    const std::string_view text = row == kNoRow ? std::string_view() : source.text(row);
    next = std::copy(text.begin(), text.end(), next);
  }
}

void Column::mark_changes(std::size_t first, std::span<std::uint8_t> changes) const {
  const std::int64_t* const words = words_.data() + first;
  if (type_ != Type::text && type_ != Type::float8 && !may_have_nulls()) {
    for (std::size_t i = 1; i < changes.size(); ++i)
      changes[i] |= static_cast<std::uint8_t>(words[i] != words[i - 1] ? 1 : 0);
    return;
  }
  for (std::size_t i = 1; i < changes.size(); ++i) {
    if (changes[i] == 0 && !same(first + i, *this, first + i - 1)) changes[i] = 1;
  }
}

void Column::clear() {
  nulls_.clear();
  words_.clear();
  letters_.clear();
}

}  // namespace revenant::model
