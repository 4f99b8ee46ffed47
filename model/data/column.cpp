#include "model/data/column.h"

namespace revenant::model {

Column Column::repeating(Type type, const Value& value, std::size_t rows) {
  Column column(type);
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
  const auto nulls = std::span(source.nulls_).subspan(first, count);
  const auto words = std::span(source.words_).subspan(first, count);
  nulls_.insert(nulls_.end(), nulls.begin(), nulls.end());
  words_.insert(words_.end(), words.begin(), words.end());
  if (type_ != Type::text) return;
  const std::int64_t start = first == 0 ? 0 : source.words_[first - 1];
  for (std::int64_t& end : std::span(words_).last(count)) end += std::ssize(letters_) - start;
  letters_.append(source.letters_.data() + start, static_cast<std::size_t>(words.back() - start));
}

void Column::clear() {
  nulls_.clear();
  words_.clear();
  letters_.clear();
}

}  // namespace revenant::model
