// The part of `ExpressionBinder` that finds the types in which operands meet.

#include <algorithm>

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/binder/expression_binder.h"

namespace revenant::model::sql {
namespace {

using Kind = Expression::Kind;

std::optional<Kind> binary_operator(std::string_view symbol) {
  const auto* found = std::ranges::find(kOperatorSymbols, symbol);
  if (found == kOperatorSymbols.end()) return std::nullopt;
  return static_cast<Kind>(static_cast<int>(Kind::add) + (found - kOperatorSymbols.begin()));
}

std::string_view special_operator_name(PgQuery__AExprKind kind) {
  static constexpr auto kFromAny = std::to_array<std::string_view>(
      {"ANY", "ALL", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "NULLIF", "IN", "LIKE", "ILIKE",
       "SIMILAR TO", "BETWEEN SYMMETRIC"});
  const auto position = static_cast<std::size_t>(kind - PG_QUERY__A__EXPR__KIND__AEXPR_OP_ANY);
  return kFromAny.at(std::min(position, kFromAny.size() - 1));
}

/// Days can be added to a date or taken from it, and two dates have days between them.
std::optional<Type> type_of_date_arithmetic(Kind kind, Type left, Type right) {
  if (kind == Kind::add && left == Type::bigint && right == Type::date) return Type::date;
  if (left != Type::date) return std::nullopt;
  if ((kind == Kind::add || kind == Kind::subtract) && right == Type::bigint) return Type::date;
  if (kind == Kind::subtract && right == Type::date) return Type::bigint;
  return std::nullopt;
}

Expression negated_if(bool negate, Expression test) {
  if (!negate) return test;
  return Expression::of(Kind::logical_not, Type::boolean, std::move(test));
}

}  // namespace

Expression ExpressionBinder::bind_operator(const PgQuery__AExpr& operation) {
  const int at = operation.location;
  const std::string symbol = text_of(*nodes(operation.name, operation.n_name).back());
  switch (operation.kind) {
    case PG_QUERY__A__EXPR__KIND__AEXPR_OP:
      if (operation.lexpr == nullptr) return bind_sign(symbol, *operation.rexpr, at);
      return bind_binary(symbol, *operation.lexpr, *operation.rexpr, at);
    case PG_QUERY__A__EXPR__KIND__AEXPR_LIKE:
      return negated_if(symbol != "~~", bind_like(operation));
    case PG_QUERY__A__EXPR__KIND__AEXPR_IN: {
      Nodes items{operation.lexpr};
      for (const Node* item : nodes(operation.rexpr->list->items, operation.rexpr->list->n_items))
        items.push_back(item);
      return negated_if(symbol != "=", {Kind::in_list, Type::boolean, bind_alike(items, "IN", at)});
    }
    case PG_QUERY__A__EXPR__KIND__AEXPR_BETWEEN:
    case PG_QUERY__A__EXPR__KIND__AEXPR_NOT_BETWEEN: {
      Expression from = bind_binary(">=", *operation.lexpr, *operation.rexpr->list->items[0], at);
      Expression to = bind_binary("<=", *operation.lexpr, *operation.rexpr->list->items[1], at);
      return negated_if(symbol != "BETWEEN", Expression::of(Kind::logical_and, Type::boolean,
                                                            std::move(from), std::move(to)));
    }
    default: tree_.refuse_unsupported(at, special_operator_name(operation.kind));
  }
}

Expression ExpressionBinder::bind_sign(std::string_view symbol, const Node& operand, int at) {
  if (symbol != "-" && symbol != "+")
    tree_.refuse_unsupported(at, fmt::format("the operator {}", symbol));
  Expression value = bind_as(operand, Type::bigint);
  const Type type = value.type;
  if (!is_numeric(type))
    tree_.refuse_types(at, fmt::format("operator {} {}", symbol, name_of(type)));
  if (symbol == "+") return value;
  return Expression::of(Kind::negate, type, std::move(value));
}

Expression ExpressionBinder::bind_binary(std::string_view symbol, const Node& left_node,
                                         const Node& right_node, int at) {
  const auto kind = binary_operator(symbol);
  if (!kind) tree_.refuse_unsupported(at, fmt::format("the operator {}", symbol));
  Expression left = bind(left_node);
  Expression right = bind_as(right_node, left.type);
  if (is_untyped_literal(left_node)) left = bind_as(left_node, right.type);
  if (const auto type = type_of_date_arithmetic(*kind, left.type, right.type))
    return Expression::of(*kind, *type, std::move(left), std::move(right));

  const std::optional<Type> type = common_type(left.type, right.type);
  const bool compares = Expression{*kind}.is_comparison();
  const bool defined =
      type && (*kind == Kind::modulo ? type == Type::bigint : compares || is_numeric(*type));
  if (!defined)
    tree_.refuse_types(
        at, fmt::format("operator {} {} {}", name_of(left.type), symbol, name_of(right.type)));
  return Expression::of(*kind, compares ? Type::boolean : *type, converted(std::move(left), *type),
                        converted(std::move(right), *type));
}

Expression ExpressionBinder::bind_like(const PgQuery__AExpr& operation) {
  const Node* pattern = operation.rexpr;
  std::string escape = "\\";
  // The parser writes ESCAPE as a call of this function.
  if (pattern->node_case == PG_QUERY__NODE__NODE_FUNC_CALL && pattern->func_call->n_args == 2 &&
      text_of(*nodes(pattern->func_call->funcname, pattern->func_call->n_funcname).back()) ==
          "like_escape") {
    const Expression given = bind(*pattern->func_call->args[1]);
    const auto* letter = std::get_if<std::string>(&given.constant);
    if (given.kind != Kind::constant || letter == nullptr || letter->size() > 1)
      tree_.refuse(operation.location, "ESCAPE needs a quoted ASCII character, or ''");
    escape = *letter;
    pattern = pattern->func_call->args[0];
  }
  Expression like{Kind::like, Type::boolean, {}, 0, std::move(escape)};
  like.operands.push_back(bind(*operation.lexpr));
  like.operands.push_back(bind(*pattern));
  const Type left = like.operands.front().type;
  const Type right = like.operands.back().type;
  if (left != Type::text || right != Type::text)
    tree_.refuse_types(operation.location,
                       fmt::format("operator {} LIKE {}", name_of(left), name_of(right)));
  return like;
}

Expression ExpressionBinder::bind_case(const PgQuery__CaseExpr& choice) {
  std::vector<Expression> conditions;
  Nodes results;
  for (const Node* branch : nodes(choice.args, choice.n_args)) {
    const PgQuery__CaseWhen& when = *branch->case_when;
    conditions.push_back(choice.arg == nullptr
                             ? bind_boolean(*when.expr, "WHEN")
                             : bind_binary("=", *choice.arg, *when.expr, when.location));
    results.push_back(when.result);
  }
  if (choice.defresult != nullptr) results.push_back(choice.defresult);
  std::vector<Expression> values = bind_alike(results, "CASE", choice.location);
  Expression bound{Kind::case_when, values.front().type};
  if (choice.defresult == nullptr) values.push_back({.type = bound.type});
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i < conditions.size()) bound.operands.push_back(std::move(conditions[i]));
    bound.operands.push_back(std::move(values[i]));
  }
  return bound;
}

std::vector<Expression> ExpressionBinder::bind_alike(const Nodes& items, std::string_view user,
                                                     int at) {
  std::vector<Expression> bound;
  std::optional<Type> type;
  for (const Node* item : items) {
    const Type own = bound.emplace_back(bind(*item)).type;
    if (is_untyped_literal(*item)) continue;
    const std::optional<Type> both = common_type(type.value_or(own), own);
    if (!both)
      tree_.refuse_types(
          at, fmt::format("type for both {} and {} in {}", name_of(*type), name_of(own), user));
    type = both;
  }
  for (std::size_t i = 0; type && i < items.size(); ++i)
    bound[i] = is_untyped_literal(*items[i]) ? bind_as(*items[i], *type)
                                             : converted(std::move(bound[i]), *type);
  return bound;
}

}  // namespace revenant::model::sql
