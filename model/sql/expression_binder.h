#pragma once

#include <string>
#include <vector>

#include "model/sql/logical_plan.h"
#include "model/sql/parse_tree.h"

namespace revenant::model::sql {

/// Resolves the names and types in the expressions of one SELECT over one table.
class ExpressionBinder {
 public:
  /// Columns from here on stand for aggregate calls, until grouping rewrites them.
  static constexpr std::size_t kFirstCall = kMostColumns;

  /// `alias` is the name by which the query knows the table.
  ExpressionBinder(const ParseTree& tree, std::string alias, const Schema& table)
      : tree_(tree), alias_(std::move(alias)), table_(table), names_(names_of(table)) {}

  /// Binds an expression of the select list, where aggregate calls are allowed.
  [[nodiscard]] Expression bind_output(const Node& node);

  /// Binds an expression of `clause`, where they are not.
  [[nodiscard]] Expression bind_scalar(const Node& node, std::string_view clause);
  [[nodiscard]] Expression bind_predicate(const Node& node, std::string_view clause);

  /// The table's column at `position`, as a column of the scan.
  [[nodiscard]] Expression scan_column(std::size_t position);

  /// Refuses `reference` unless what stands before its last name is the table's name.
  void check_qualifier(const PgQuery__ColumnRef& reference) const;

  [[nodiscard]] const std::vector<std::size_t>& scanned() const { return scanned_; }
  [[nodiscard]] const std::vector<AggregateCall>& calls() const { return calls_; }

 private:
  Expression bind(const Node& node);
  Expression bind_node(const Node& node);
  Expression bind_as(const Node& node, Type wanted);
  Expression bind_boolean(const Node& node, std::string_view user);
  Expression bind_column(const PgQuery__ColumnRef& reference);
  Expression bind_operator(const PgQuery__AExpr& operation);
  Expression bind_logic(const PgQuery__BoolExpr& logic);
  Expression bind_aggregate(const PgQuery__FuncCall& call);

  const ParseTree& tree_;
  std::string alias_;
  const Schema& table_;
  std::vector<std::string> names_;
  std::vector<std::size_t> scanned_;
  std::vector<AggregateCall> calls_;
  std::string_view aggregates_banned_in_;
  int depth_ = 0;
};

}  // namespace revenant::model::sql
