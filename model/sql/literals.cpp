#include "model/sql/literals.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model::sql {

bool is_untyped_literal(const Node& node) {
  return node.node_case == PG_QUERY__NODE__NODE_A_CONST &&
         (node.a_const->isnull != 0 || node.a_const->val_case == PG_QUERY__A__CONST__VAL_SVAL);
}

Expression bind_literal(const ParseTree& tree, const PgQuery__AConst& literal, Type untyped_as) {
  const auto parsed = [&](Type type, std::string_view text) {
    auto value = parse_value(type, text);
    if (!value)
      tree.refuse(literal.location, fmt::format("'{}' is not a valid {}", text, name_of(type)));
    return Expression{.type = type, .constant = std::move(*value)};
  };
  if (literal.isnull != 0) return {.type = untyped_as};
  switch (literal.val_case) {
    case PG_QUERY__A__CONST__VAL_IVAL:
      return {.type = Type::bigint, .constant = std::int64_t{literal.ival->ival}};
    case PG_QUERY__A__CONST__VAL_BOOLVAL:
      return {.type = Type::boolean,
              .constant = std::int64_t{literal.boolval->boolval != 0 ? 1 : 0}};
    case PG_QUERY__A__CONST__VAL_SVAL: return parsed(untyped_as, literal.sval->sval);
    // The parser also puts integers here that do not fit 32 bits.
    case PG_QUERY__A__CONST__VAL_FVAL:
      return parsed(parse_value(Type::bigint, literal.fval->fval) ? Type::bigint : Type::float8,
                    literal.fval->fval);
    default: tree.refuse_unsupported(literal.location, "a bit string");
  }
}

Expression bind_typed_literal(const ParseTree& tree, const PgQuery__TypeCast& cast) {
  static constexpr auto kTypes =
      std::to_array<std::pair<std::string_view, Type>>({{"int8", Type::bigint},
                                                        {"float8", Type::float8},
                                                        {"text", Type::text},
                                                        {"bool", Type::boolean},
                                                        {"date", Type::date},
                                                        {"timestamp", Type::timestamp}});
  const PgQuery__TypeName& type = *cast.type_name;
  if (!is_untyped_literal(*cast.arg))
    tree.refuse_unsupported(type.location, "a cast of anything but a quoted literal");
  const std::string name = text_of(*nodes(type.names, type.n_names).back());
  for (const auto& [known, meaning] : kTypes) {
    if (known == name && type.n_typmods + type.n_array_bounds == 0) {
      return bind_literal(tree, *cast.arg->a_const, meaning);
    }
  }
  tree.refuse(
      type.location,
      "this type is not supported; use bigint, double precision, text, boolean, date or timestamp");
}

}  // namespace revenant::model::sql
