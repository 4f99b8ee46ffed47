#include "model/sql/expression_binder.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "model/sql/literals.h"

namespace revenant::model::sql {
namespace {

using Kind = Expression::Kind;
using Function = AggregateCall::Function;

Expression operation_on(Kind kind, Type type, Expression operand) {
  Expression result{kind, type};
  result.operands.push_back(std::move(operand));
  return result;
}

void widen_to_match(Expression& narrow, Type other) {
  if ((narrow.type == Type::bigint && other == Type::float8) ||
      (narrow.type == Type::date && other == Type::timestamp)) {
    narrow = operation_on(Kind::widen, other, std::move(narrow));
  }
}

std::optional<Kind> binary_operator(std::string_view symbol) {
  static constexpr auto kOperators =
      std::to_array<std::pair<std::string_view, Kind>>({{"+", Kind::add},
                                                        {"-", Kind::subtract},
                                                        {"*", Kind::multiply},
                                                        {"/", Kind::divide},
                                                        {"%", Kind::modulo},
                                                        {"=", Kind::equal},
                                                        {"<>", Kind::not_equal},
                                                        {"<", Kind::less},
                                                        {"<=", Kind::less_or_equal},
                                                        {">", Kind::greater},
                                                        {">=", Kind::greater_or_equal}});
  for (const auto& [known, kind] : kOperators) {
    if (known == symbol) return kind;
  }
  return std::nullopt;
}

std::string_view special_operator_name(PgQuery__AExprKind kind) {
  static constexpr auto kFromAny =
      std::to_array<std::string_view>({"ANY", "ALL", "IS DISTINCT FROM", "IS NOT DISTINCT FROM",
                                       "NULLIF", "IN", "LIKE", "ILIKE", "SIMILAR TO", "BETWEEN"});
  const auto position = static_cast<std::size_t>(kind - PG_QUERY__A__EXPR__KIND__AEXPR_OP_ANY);
  return kFromAny.at(std::min(position, kFromAny.size() - 1));
}

std::optional<Type> result_type(Function function, Type argument) {
  if (function == Function::count) return Type::bigint;
  if (function == Function::min || function == Function::max) {
    return argument == Type::boolean ? std::nullopt : std::optional(argument);
  }
  if (!is_numeric(argument)) return std::nullopt;
  return function == Function::avg ? Type::float8 : argument;
}

template <class Item>
std::size_t position_after_adding(std::vector<Item>& items, const Item& item) {
  const auto position =
      static_cast<std::size_t>(std::find(items.begin(), items.end(), item) - items.begin());
  if (position == items.size()) items.push_back(item);
  return position;
}

}  // namespace

Expression ExpressionBinder::bind_output(const Node& node) { return bind_scalar(node, ""); }

Expression ExpressionBinder::bind_scalar(const Node& node, std::string_view clause) {
  aggregates_banned_in_ = clause;
  return bind(node);
}

Expression ExpressionBinder::bind_predicate(const Node& node, std::string_view clause) {
  aggregates_banned_in_ = clause;
  return bind_boolean(node, clause);
}

Expression ExpressionBinder::scan_column(std::size_t position) {
  return Expression::of_column(position_after_adding(scanned_, position), table_[position].type);
}

void ExpressionBinder::check_qualifier(const PgQuery__ColumnRef& reference) const {
  if (reference.n_fields > 2) tree_.refuse_unsupported(reference.location, "a schema name");
  if (reference.n_fields == 2 && !find_name({alias_}, text_of(*reference.fields[0]))) {
    tree_.refuse_name(reference.location, "table", text_of(*reference.fields[0]), {alias_});
  }
}

Expression ExpressionBinder::bind(const Node& node) {
  if (++depth_ > kDeepestExpression) tree_.refuse_depth(offset_of(node));
  Expression bound = bind_node(node);
  --depth_;
  return bound;
}

Expression ExpressionBinder::bind_node(const Node& node) {
  switch (node.node_case) {
    case PG_QUERY__NODE__NODE_COLUMN_REF: return bind_column(*node.column_ref);
    case PG_QUERY__NODE__NODE_A_CONST: return bind_literal(tree_, *node.a_const, Type::text);
    case PG_QUERY__NODE__NODE_TYPE_CAST: return bind_typed_literal(tree_, *node.type_cast);
    case PG_QUERY__NODE__NODE_A_EXPR: return bind_operator(*node.a_expr);
    case PG_QUERY__NODE__NODE_BOOL_EXPR: return bind_logic(*node.bool_expr);
    case PG_QUERY__NODE__NODE_FUNC_CALL: return bind_aggregate(*node.func_call);
    case PG_QUERY__NODE__NODE_NULL_TEST: {
      Expression test = operation_on(Kind::is_null, Type::boolean, bind(*node.null_test->arg));
      if (node.null_test->nulltesttype == PG_QUERY__NULL_TEST_TYPE__IS_NULL) return test;
      return operation_on(Kind::logical_not, Type::boolean, std::move(test));
    }
    default: tree_.refuse_unsupported(offset_of(node), feature_name(node));
  }
}

Expression ExpressionBinder::bind_as(const Node& node, Type wanted) {
  return is_untyped_literal(node) ? bind_literal(tree_, *node.a_const, wanted) : bind(node);
}

Expression ExpressionBinder::bind_boolean(const Node& node, std::string_view user) {
  Expression bound = bind_as(node, Type::boolean);
  if (bound.type != Type::boolean) {
    tree_.refuse(offset_of(node),
                 fmt::format("{} needs a boolean, and this is a {}", user, name_of(bound.type)));
  }
  return bound;
}

Expression ExpressionBinder::bind_column(const PgQuery__ColumnRef& reference) {
  check_qualifier(reference);
  const std::string name = text_of(*nodes(reference.fields, reference.n_fields).back());
  const auto position = find_name(names_, name);
  if (!position && name == "*")
    tree_.refuse_unsupported(reference.location, "* inside an expression");
  if (!position) tree_.refuse_name(reference.location, "column", name, names_);
  return scan_column(*position);
}

Expression ExpressionBinder::bind_operator(const PgQuery__AExpr& operation) {
  const int at = operation.location;
  if (operation.kind != PG_QUERY__A__EXPR__KIND__AEXPR_OP)
    tree_.refuse_unsupported(at, special_operator_name(operation.kind));
  const std::string symbol = text_of(*nodes(operation.name, operation.n_name).back());
  const auto kind = binary_operator(symbol);
  if (!kind || (operation.lexpr == nullptr && symbol != "-" && symbol != "+")) {
    tree_.refuse_unsupported(at, "the operator " + symbol);
  }
  if (operation.lexpr == nullptr) {
    Expression operand = bind_as(*operation.rexpr, Type::bigint);
    const Type type = operand.type;
    if (!is_numeric(type))
      tree_.refuse_types(at, fmt::format("operator {} {}", symbol, name_of(type)));
    return symbol == "-" ? operation_on(Kind::negate, type, std::move(operand)) : operand;
  }
  Expression left = bind(*operation.lexpr);
  Expression right = bind_as(*operation.rexpr, left.type);
  if (is_untyped_literal(*operation.lexpr)) left = bind_as(*operation.lexpr, right.type);
  const std::string signature =
      fmt::format("{} {} {}", name_of(left.type), symbol, name_of(right.type));
  widen_to_match(left, right.type);
  widen_to_match(right, left.type);
  Expression result{*kind, left.type};
  const bool defined = *kind == Kind::modulo ? left.type == Type::bigint
                                             : result.is_comparison() || is_numeric(left.type);
  if (left.type != right.type || !defined) tree_.refuse_types(at, "operator " + signature);
  if (result.is_comparison()) result.type = Type::boolean;
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Expression ExpressionBinder::bind_logic(const PgQuery__BoolExpr& logic) {
  Expression result{Kind::logical_not, Type::boolean};
  if (logic.boolop == PG_QUERY__BOOL_EXPR_TYPE__AND_EXPR) result.kind = Kind::logical_and;
  if (logic.boolop == PG_QUERY__BOOL_EXPR_TYPE__OR_EXPR) result.kind = Kind::logical_or;
  for (const Node* operand : nodes(logic.args, logic.n_args)) {
    result.operands.push_back(bind_boolean(*operand, "AND, OR or NOT"));
  }
  return result;
}

Expression ExpressionBinder::bind_aggregate(const PgQuery__FuncCall& call) {
  const std::vector<std::string> functions{"count", "sum", "min", "max", "avg"};
  const int at = call.location;
  const std::string name = text_of(*nodes(call.funcname, call.n_funcname).back());
  if (call.n_funcname > 1 && text_of(*call.funcname[0]) != "pg_catalog")
    tree_.refuse_unsupported(at, "a schema name");
  if (call.over != nullptr) tree_.refuse_unsupported(at, "a window function");
  const auto position = find_name(functions, name);
  if (!position) tree_.refuse_name(at, "or unsupported function", name, functions);
  if (call.agg_distinct != 0) tree_.refuse_unsupported(at, "DISTINCT in an aggregate");
  if (call.agg_filter != nullptr || call.n_agg_order > 0 || call.func_variadic != 0) {
    tree_.refuse_unsupported(at, "FILTER, ORDER BY or VARIADIC in an aggregate");
  }
  if (!aggregates_banned_in_.empty())
    tree_.refuse(at, fmt::format("an aggregate is not allowed in {}", aggregates_banned_in_));

  AggregateCall bound{static_cast<Function>(*position),
                      {.type = Type::bigint, .constant = std::int64_t{1}}};
  if (call.agg_star == 0 || bound.function != Function::count) {
    if (call.n_args != 1) tree_.refuse(at, name + " takes one argument");
    bound.argument = bind_scalar(*call.args[0], "another aggregate");
    aggregates_banned_in_ = "";
  }
  const auto type = result_type(bound.function, bound.argument.type);
  if (!type)
    tree_.refuse_types(at, fmt::format("function {}({})", name, name_of(bound.argument.type)));
  bound.type = *type;
  return Expression::of_column(kFirstCall + position_after_adding(calls_, bound), *type);
}

}  // namespace revenant::model::sql
