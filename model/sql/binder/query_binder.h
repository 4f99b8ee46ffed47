#pragma once

#include "model/sql/binder/relation.h"

namespace revenant::model::sql {

/// Plans the queries of one statement: WITH, UNION and FROM.
class QueryBinder {
 public:
  /// All three must outlive it. The WITH queries that are materialized are added to `ctes`.
  QueryBinder(const ParseTree& tree, const Catalog& tables, std::vector<Cte>& ctes,
              bool materialize_by_default)
      : tree_(tree),
        tables_(tables),
        ctes_(ctes),
        materialize_by_default_(materialize_by_default) {}

  [[nodiscard]] Query bind(const Node& query);

  /// Brings the names of `with`, which may be null, into scope.
  void bind_with(const PgQuery__WithClause* with);

  /// Refuses a table that the catalog does not have.
  [[nodiscard]] const TableInfo& find_table(const PgQuery__RangeVar& table) const;

 private:
  struct WithQuery {
    std::string name;
    PlanNode use;  ///< What stands for it in FROM.
    std::size_t relations = 0;
  };

  Query bind(const PgQuery__SelectStmt& select);
  Query bind_union(const PgQuery__SelectStmt& select);
  Relation bind_from(const PgQuery__SelectStmt& select);
  Relation bind_item(const Node& item);
  Relation bind_table(const PgQuery__RangeVar& table);
  void count_relation(std::size_t relations, int at);

  const ParseTree& tree_;
  const Catalog& tables_;
  std::vector<Cte>& ctes_;
  bool materialize_by_default_;
  std::vector<WithQuery> in_scope_;
  std::size_t relations_ = 0;
};

/// The name of a table, which must not have a schema's before it.
[[nodiscard]] std::string table_name(const ParseTree& tree, const PgQuery__RangeVar& table);

/// Gives the first columns of `schema` the `names` of a list such as `t (a, b)`.
void rename_columns(const ParseTree& tree, int at, std::span<Node* const> names, Schema& schema);

}  // namespace revenant::model::sql
