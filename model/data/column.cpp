#include "model/data/column.h"

namespace revenant::model {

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

void Column::add_from(const Column& source, std::size_t row) {
  if (source.is_null(row)) return add_null();
  if (type_ == Type::text) return add_text(source.text(row));
  add_slot(source.words_[row], false);
}

}  // namespace revenant::model
