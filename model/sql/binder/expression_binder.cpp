#include "model/sql/binder/expression_binder.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"

namespace revenant::model::sql {
namespace {

using Function = AggregateCall::Function;

std::optional<Type> result_type(Function function, Type argument) {
  if (function == Function::count) return Type::bigint;
  if (function == Function::min || function == Function::max)
    return argument == Type::boolean ? std::nullopt : std::optional(argument);
  if (!is_numeric(argument)) return std::nullopt;
  return function == Function::avg ? Type::float8 : argument;
}

}  // namespace

Expression ExpressionBinder::bind_output(const Node& node) { return bind_scalar(node, ""); }

Expression ExpressionBinder::bind_having(const Node& node) {
  aggregates_banned_in_ = "";
  return bind_boolean(node, "HAVING");
}

Expression ExpressionBinder::bind_scalar(const Node& node, std::string_view clause) {
  aggregates_banned_in_ = clause;
  return bind(node);
}

Expression ExpressionBinder::bind_predicate(const Node& node, std::string_view clause) {
  aggregates_banned_in_ = clause;
  return bind_boolean(node, clause);
}

Expression ExpressionBinder::bind(const Node& node) {
  if (++depth_ > kDeepestExpression) tree_.refuse_depth(offset_of(node));
  tree_.count_term(offset_of(node));
  Expression bound = bind_node(node);
  --depth_;
  return bound;
}

Expression ExpressionBinder::bind_node(const Node& node) {
  using Kind = Expression::Kind;
  switch (node.node_case) {
    case PG_QUERY__NODE__NODE_COLUMN_REF: return scope_.find(tree_, *node.column_ref).value;
    case PG_QUERY__NODE__NODE_A_CONST: return bind_literal(tree_, *node.a_const, Type::text);
    case PG_QUERY__NODE__NODE_TYPE_CAST: return bind_cast(*node.type_cast);
    case PG_QUERY__NODE__NODE_A_EXPR: return bind_operator(*node.a_expr);
    case PG_QUERY__NODE__NODE_BOOL_EXPR: return bind_logic(*node.bool_expr);
    case PG_QUERY__NODE__NODE_FUNC_CALL: return bind_call(*node.func_call);
    case PG_QUERY__NODE__NODE_CASE_EXPR: return bind_case(*node.case_expr);
    case PG_QUERY__NODE__NODE_COALESCE_EXPR: {
      const auto items = nodes(node.coalesce_expr->args, node.coalesce_expr->n_args);
      auto operands = bind_alike({items.begin(), items.end()}, "COALESCE", offset_of(node));
      const Type type = operands.front().type;
      return {Kind::coalesce, type, std::move(operands)};
    }
    case PG_QUERY__NODE__NODE_NULL_TEST: {
      Expression test = Expression::of(Kind::is_null, Type::boolean, bind(*node.null_test->arg));
      if (node.null_test->nulltesttype == PG_QUERY__NULL_TEST_TYPE__IS_NULL) return test;
      return Expression::of(Kind::logical_not, Type::boolean, std::move(test));
    }
    default: tree_.refuse_unsupported(offset_of(node), feature_name(node));
  }
}

Expression ExpressionBinder::bind_as(const Node& node, Type wanted) {
  return is_untyped_literal(node) ? bind_literal(tree_, *node.a_const, wanted) : bind(node);
}

Expression ExpressionBinder::bind_boolean(const Node& node, std::string_view user) {
  Expression bound = bind_as(node, Type::boolean);
  if (bound.type != Type::boolean)
    tree_.refuse(offset_of(node),
                 fmt::format("{} needs a boolean, and this is a {}", user, name_of(bound.type)));
  return bound;
}

Expression ExpressionBinder::bind_logic(const PgQuery__BoolExpr& logic) {
  using Kind = Expression::Kind;
  Expression result{Kind::logical_not, Type::boolean};
  if (logic.boolop == PG_QUERY__BOOL_EXPR_TYPE__AND_EXPR) result.kind = Kind::logical_and;
  if (logic.boolop == PG_QUERY__BOOL_EXPR_TYPE__OR_EXPR) result.kind = Kind::logical_or;
  for (const Node* operand : nodes(logic.args, logic.n_args))
    result.operands.push_back(bind_boolean(*operand, "AND, OR or NOT"));
  return result;
}

Expression ExpressionBinder::bind_cast(const PgQuery__TypeCast& cast) {
  const auto [type, is_32_bits] = cast_target(tree_, *cast.type_name);
  if (type == Type::float8) ++casts_to_double_;
  Expression value = bind_as(*cast.arg, type);
  if (!is_castable(value.type, type))
    tree_.refuse_types(cast.location,
                       fmt::format("cast from {} to {}", name_of(value.type), name_of(type)));
  value = converted(std::move(value), type);
  if (!is_32_bits) return value;
  return Expression::of(Expression::Kind::fit_integer, type, std::move(value));
}

Expression ExpressionBinder::bind_aggregate(const PgQuery__FuncCall& call, Function function) {
  const int at = call.location;
  const std::string name(AggregateCall::kNames.at(static_cast<std::size_t>(function)));
  if (call.agg_filter != nullptr || call.n_agg_order > 0 || call.func_variadic != 0)
    tree_.refuse_unsupported(at, "FILTER, ORDER BY or VARIADIC in an aggregate");
  if (!aggregates_banned_in_.empty())
    tree_.refuse(at, fmt::format("an aggregate is not allowed in {}", aggregates_banned_in_));

  BoundCall bound{.function = function, .distinct = call.agg_distinct != 0};
  if (call.agg_star == 0 || bound.function != Function::count) {
    if (call.n_args != 1) tree_.refuse(at, name + " takes one argument");
    bound.argument = bind_scalar(*call.args[0], "another aggregate");
    aggregates_banned_in_ = "";
    const auto type = result_type(bound.function, bound.argument->type);
    if (!type)
      tree_.refuse_types(at, fmt::format("function {}({})", name, name_of(bound.argument->type)));
    bound.type = *type;
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(calls_, bound) - calls_.begin());
  if (index == calls_.size()) calls_.push_back(bound);
  return Expression::of_column(kFirstCall + index, bound.type);
}

}  // namespace revenant::model::sql
