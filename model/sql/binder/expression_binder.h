#pragma once

#include <string_view>
#include <vector>

#include "model/sql/binder/scope.h"
#include "model/sql/logical_plan.h"

namespace revenant::model::sql {

/// An aggregate call whose argument is not a column yet.
struct BoundCall {
  AggregateCall::Function function = AggregateCall::Function::count;
  std::optional<Expression> argument{};
  bool distinct = false;
  Type type = Type::bigint;

  friend bool operator==(const BoundCall&, const BoundCall&) = default;
};

/// Resolves the names and types in the expressions of one SELECT or one join.
class ExpressionBinder {
 public:
  /// Columns from here on stand for aggregate calls, until grouping rewrites them.
  static constexpr std::size_t kFirstCall = std::size_t{1} << 30U;

  /// Both must outlive it.
  ExpressionBinder(const ParseTree& tree, const Scope& scope) : tree_(tree), scope_(scope) {}

  /// Binds an expression of the select list, where aggregate calls are allowed.
  [[nodiscard]] Expression bind_output(const Node& node);
  [[nodiscard]] Expression bind_having(const Node& node);

  /// Binds an expression of `clause`, where they are not.
  [[nodiscard]] Expression bind_scalar(const Node& node, std::string_view clause);
  [[nodiscard]] Expression bind_predicate(const Node& node, std::string_view clause);

  [[nodiscard]] const std::vector<BoundCall>& calls() const { return calls_; }

 private:
  using Nodes = std::vector<const Node*>;

  Expression bind(const Node& node);
  Expression bind_node(const Node& node);
  Expression bind_as(const Node& node, Type wanted);
  Expression bind_boolean(const Node& node, std::string_view user);
  Expression bind_logic(const PgQuery__BoolExpr& logic);
  Expression bind_cast(const PgQuery__TypeCast& cast);
  Expression bind_aggregate(const PgQuery__FuncCall& call, AggregateCall::Function function);

  // In function_binding.cpp.
  Expression bind_call(const PgQuery__FuncCall& call);
  Expression bind_function(Expression::Kind kind, const Nodes& arguments, int at);
  Expression bind_time_function(Expression::Kind kind, const Nodes& arguments, int at);
  Expression bind_round(const Nodes& arguments, int at);
  [[nodiscard]] bool is_decimal(const Expression& number) const;

  // In operator_binding.cpp.
  Expression bind_operator(const PgQuery__AExpr& operation);
  Expression bind_sign(std::string_view symbol, const Node& operand, int at);
  Expression bind_binary(std::string_view symbol, const Node& left_node, const Node& right_node,
                         int at);
  Expression bind_like(const PgQuery__AExpr& operation);
  Expression bind_case(const PgQuery__CaseExpr& choice);
  /// Binds `items` and turns them into their common type.
  std::vector<Expression> bind_alike(const Nodes& items, std::string_view user, int at);

  const ParseTree& tree_;
  const Scope& scope_;
  std::vector<BoundCall> calls_;
  std::string_view aggregates_banned_in_;
  int depth_ = 0;
  int casts_to_double_ = 0;
};

}  // namespace revenant::model::sql
