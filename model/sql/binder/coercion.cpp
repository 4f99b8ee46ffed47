#include "model/sql/binder/coercion.h"

#include <fmt/core.h>

namespace revenant::model::sql {

std::optional<Type> common_type(Type left, Type right) {
  const auto is_time = [](Type type) { return type == Type::date || type == Type::timestamp; };
  if (left == right) return left;
  if (is_numeric(left) && is_numeric(right)) return Type::float8;
  if (is_time(left) && is_time(right)) return Type::timestamp;
  return std::nullopt;
}

bool is_assignable(Type from, Type to) { return to == Type::text || common_type(from, to); }

bool is_castable(Type from, Type to) {
  return is_assignable(from, to) || from == Type::text ||
         (from == Type::boolean && to == Type::bigint) ||
         (from == Type::bigint && to == Type::boolean);
}

Expression converted(Expression value, Type type) {
  if (value.type == type) return value;
  return Expression::of(Expression::Kind::cast, type, std::move(value));
}

CastTarget cast_target(const ParseTree& tree, const PgQuery__TypeName& type) {
  // The parser's names, and Presto's "double".
  static constexpr auto kTypes =
      std::to_array<std::pair<std::string_view, CastTarget>>({{"int8", {Type::bigint}},
                                                              {"int4", {Type::bigint, true}},
                                                              {"float8", {Type::float8}},
                                                              {"double", {Type::float8}},
                                                              {"text", {Type::text}},
                                                              {"varchar", {Type::text}},
                                                              {"bool", {Type::boolean}},
                                                              {"date", {Type::date}},
                                                              {"timestamp", {Type::timestamp}}});
  std::string name = text_of(*nodes(type.names, type.n_names).back());
  for (const auto& [known, target] : kTypes) {
    if (known == name && type.n_typmods + type.n_array_bounds == 0) return target;
  }
  // The parser renames these two.
  if (name == "float4") name = "real";
  if (name == "int2") name = "smallint";
  tree.refuse(type.location, fmt::format("the type {}{}{} is not supported; use bigint, integer, "
                                         "double precision, text, boolean, date or timestamp",
                                         name, type.n_typmods > 0 ? "(…)" : "",
                                         type.n_array_bounds > 0 ? "[]" : ""));
}

}  // namespace revenant::model::sql
