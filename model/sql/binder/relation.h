#pragma once

#include <vector>

#include "model/sql/binder/scope.h"
#include "model/sql/logical_plan.h"

namespace revenant::model::sql {

/// A bound query. The names in its plan's schema are those of its outputs.
struct Query {
  PlanNode plan;
  std::vector<int> offsets;          ///< Where each output is in the text.
  std::vector<const Node*> untyped;  ///< Each output that is an untyped literal; else null.

  /// Output `position` as a `type`, which it must be able to turn into.
  [[nodiscard]] Expression output_as(const ParseTree& tree, std::size_t position, Type type) const;
};

/// A bound item of a FROM clause.
struct Relation {
  PlanNode plan;
  Scope scope;
};

/// Plans all of `select` that follows its FROM clause, `from`. A list of tables has had its WHERE.
[[nodiscard]] Query bind_select(const ParseTree& tree, const PgQuery__SelectStmt& select,
                                Relation from);

/// Plans `join` over its bound sides.
[[nodiscard]] Relation bind_join(const ParseTree& tree, const PgQuery__JoinExpr& join,
                                 Relation left, Relation right);

/// Plans the FROM and WHERE of `select` over its several bound `items`, as inner joins by the
/// equalities in WHERE.
[[nodiscard]] Relation bind_table_list(const ParseTree& tree, const PgQuery__SelectStmt& select,
                                       std::vector<Relation> items);

}  // namespace revenant::model::sql
