#include <utility>

#include <fmt/core.h>

#include "model/data/sql_text.h"
#include "model/data/value_text.h"
#include "model/sql/binder/coercion.h"

namespace revenant::model::sql {

bool is_untyped_literal(const Node& node) {
  return node.node_case == PG_QUERY__NODE__NODE_A_CONST &&
         (node.a_const->isnull != 0 || node.a_const->val_case == PG_QUERY__A__CONST__VAL_SVAL);
}

Expression bind_literal(const ParseTree& tree, const PgQuery__AConst& literal, Type untyped_as) {
  const auto parsed = [&](Type type, std::string_view text) {
    auto value = cast_from_text(type, text);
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

}  // namespace revenant::model::sql
