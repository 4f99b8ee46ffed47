#include "model/sql/binder/query_binder.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/limits.h"

namespace revenant::model::sql {
namespace {

// A use of these is refused wherever it is, so the first in the text is as good as any.
void refuse_unsupported_clauses(const ParseTree& tree, const PgQuery__SelectStmt& select) {
  const auto clauses = std::to_array<std::pair<bool, std::string_view>>({
      {select.op == PG_QUERY__SET_OPERATION__SETOP_INTERSECT, "INTERSECT"},
      {select.op == PG_QUERY__SET_OPERATION__SETOP_EXCEPT, "EXCEPT"},
      {select.n_values_lists > 0, "VALUES"},
      {select.n_window_clause > 0, "WINDOW"},
      {select.n_sort_clause > 0, "ORDER BY"},
      {select.limit_count != nullptr && tree.offset_of_keyword("LIMIT") < 0, "FETCH FIRST"},
      {select.limit_count != nullptr, "LIMIT"},
      {select.limit_offset != nullptr, "OFFSET"},
      {select.n_locking_clause > 0, "FOR UPDATE"},
  });
  for (const auto& [used, name] : clauses) {
    if (used) tree.refuse_unsupported(tree.offset_of_keyword(name.substr(0, name.find(' '))), name);
  }
  if (select.into_clause != nullptr)
    tree.refuse_unsupported(select.into_clause->rel->location, "SELECT INTO");
  if (select.n_distinct_clause > 0 &&
      select.distinct_clause[0]->node_case != PG_QUERY__NODE__NODE__NOT_SET)
    tree.refuse_unsupported(offset_of(*select.distinct_clause[0]), "DISTINCT ON");
}

/// `plan` under the name `name`, unless `alias` gives it another.
Relation named(const ParseTree& tree, int at, PlanNode plan, const std::string& name,
               const PgQuery__Alias* alias, std::size_t hidden = 0) {
  Schema schema = plan.schema;
  const std::size_t shown = schema.size() - hidden;
  schema.resize(shown);
  if (alias != nullptr) rename_columns(tree, at, nodes(alias->colnames, alias->n_colnames), schema);
  Scope scope;
  for (std::size_t i = 0; i < plan.schema.size(); ++i) {
    const Field& field = i < shown ? schema[i] : plan.schema[i];
    // A real column of a hidden one's name wins.
    if (i >= shown && find_name(names_of(schema), field.name)) continue;
    scope.columns.push_back({alias == nullptr ? name : alias->aliasname, field.name,
                             Expression::of_column(i, field.type), i >= shown});
  }
  return {std::move(plan), std::move(scope)};
}

}  // namespace

Query QueryBinder::bind(const Node& query) {
  if (query.node_case != PG_QUERY__NODE__NODE_SELECT_STMT)
    tree_.refuse_unsupported(tree_.offset_of_keyword("WITH"), feature_name(query) + " as a query");
  return bind(*query.select_stmt);
}

void QueryBinder::bind_with(const PgQuery__WithClause* with) {
  if (with == nullptr) return;
  if (with->recursive != 0) tree_.refuse_unsupported(with->location, "WITH RECURSIVE");
  std::vector<std::string> names;
  for (const Node* item : nodes(with->ctes, with->n_ctes)) {
    const PgQuery__CommonTableExpr& definition = *item->common_table_expr;
    if (std::ranges::find(names, definition.ctename) != names.end())
      tree_.refuse(definition.location, fmt::format("WITH names \"{}\" twice", definition.ctename));
    const std::size_t outer_relations = std::exchange(relations_, 1);
    const std::string& name = names.emplace_back(definition.ctename);
    PlanNode plan = bind(*definition.ctequery).plan;
    rename_columns(tree_, definition.location,
                   nodes(definition.aliascolnames, definition.n_aliascolnames), plan.schema);
    if (definition.ctematerialized == PG_QUERY__CTEMATERIALIZE__CTEMaterializeAlways ||
        (definition.ctematerialized == PG_QUERY__CTEMATERIALIZE__CTEMaterializeDefault &&
         materialize_by_default_)) {
      PlanNode scan{CteScan{ctes_.size(), first_channels(plan.schema.size())}, plan.schema};
      ctes_.push_back({name, std::exchange(plan, std::move(scan))});
    }
    in_scope_.push_back({name, std::move(plan), std::exchange(relations_, outer_relations)});
  }
}

const TableInfo& QueryBinder::find_table(const PgQuery__RangeVar& table) const {
  std::vector<std::string> names;
  for (const auto& entry : tables_) names.push_back(entry.first);
  if (const auto position = find_name(names, table_name(tree_, table)))
    return tables_.at(names[*position]);
  for (const WithQuery& query : in_scope_) names.push_back(query.name);
  tree_.refuse_name(table.location, "table", table.relname, names);
}

Query QueryBinder::bind(const PgQuery__SelectStmt& select) {
  refuse_unsupported_clauses(tree_, select);
  const std::size_t outer_names = in_scope_.size();
  bind_with(select.with_clause);
  Query query = select.op == PG_QUERY__SET_OPERATION__SETOP_UNION
                    ? bind_union(select)
                    : bind_select(tree_, select, bind_from(select));
  in_scope_.resize(outer_names);
  return query;
}

Query QueryBinder::bind_union(const PgQuery__SelectStmt& select) {
  std::array<Query, 2> sides{bind(*select.larg), bind(*select.rarg)};
  const auto& [left, right] = sides;
  const std::string_view name = select.all == 0 ? "UNION" : "UNION ALL";
  Schema schema = left.plan.schema;
  if (right.plan.schema.size() != schema.size())
    tree_.refuse(right.offsets.front(), fmt::format("the sides of {} have {} and {} columns", name,
                                                    schema.size(), right.plan.schema.size()));
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (right.untyped[i] != nullptr) continue;
    const Type other = right.plan.schema[i].type;
    const auto type = left.untyped[i] != nullptr ? other : common_type(schema[i].type, other);
    if (!type)
      tree_.refuse_types(right.offsets[i],
                         fmt::format("type for both {} and {} in {}", name_of(schema[i].type),
                                     name_of(other), name));
    schema[i].type = *type;
  }
  Query both{{UnionAll{}, schema}, left.offsets, std::vector<const Node*>(schema.size())};
  for (Query& side : sides) {
    Project project;
    for (std::size_t i = 0; i < schema.size(); ++i)
      project.outputs.push_back(side.output_as(tree_, i, schema[i].type));
    both.plan.inputs.push_back(on_top_of(std::move(side.plan), std::move(project), schema));
  }
  if (select.all == 0) both.plan = without_duplicates(std::move(both.plan));
  return both;
}

Relation QueryBinder::bind_from(const PgQuery__SelectStmt& select) {
  if (select.n_from_clause == 0) {
    const int at = select.n_target_list > 0 ? offset_of(*select.target_list[0]) : INT32_MAX;
    tree_.refuse_unsupported(tree_.offset_of_keyword("SELECT", at), "SELECT without FROM");
  }
  std::vector<Relation> items;
  for (const Node* item : nodes(select.from_clause, select.n_from_clause))
    items.push_back(bind_item(*item));
  return items.size() == 1 ? std::move(items.front())
                           : bind_table_list(tree_, select, std::move(items));
}

Relation QueryBinder::bind_item(const Node& item) {
  const int at = offset_of_table(item);
  if (item.node_case == PG_QUERY__NODE__NODE_JOIN_EXPR) {
    Relation left = bind_item(*item.join_expr->larg);
    return bind_join(tree_, *item.join_expr, std::move(left), bind_item(*item.join_expr->rarg));
  }
  count_relation(1, at);
  if (item.node_case == PG_QUERY__NODE__NODE_RANGE_VAR) return bind_table(*item.range_var);
  if (item.node_case != PG_QUERY__NODE__NODE_RANGE_SUBSELECT)
    tree_.refuse_unsupported(at, feature_name(item));
  if (item.range_subselect->lateral != 0)
    tree_.refuse_unsupported(tree_.offset_of_keyword("LATERAL"), "LATERAL");
  return named(tree_, at, bind(*item.range_subselect->subquery).plan, "",
               item.range_subselect->alias);
}

Relation QueryBinder::bind_table(const PgQuery__RangeVar& table) {
  const std::string name = table_name(tree_, table);
  const auto query = std::find_if(in_scope_.rbegin(), in_scope_.rend(),
                                  [&](const WithQuery& each) { return each.name == name; });
  if (query != in_scope_.rend()) {
    count_relation(query->relations - 1, table.location);
    return named(tree_, table.location, query->use, name, table.alias);
  }
  const TableInfo& info = find_table(table);
  Schema schema = info.schema;
  schema.push_back({"$path", Type::text});
  if (!info.layout.bucketed_by.empty()) schema.push_back({"$bucket", Type::bigint});
  return named(tree_, table.location, {Scan{info.name, first_channels(schema.size())}, schema},
               info.name, table.alias, schema.size() - info.schema.size());
}

void QueryBinder::count_relation(std::size_t relations, int at) {
  relations_ += relations;
  if (relations_ > kMostRelations)
    tree_.refuse(at, fmt::format("a statement reads at most {} tables and subqueries, counting "
                                 "those of a WITH query at each use",
                                 kMostRelations));
}

std::string table_name(const ParseTree& tree, const PgQuery__RangeVar& table) {
  if (*table.schemaname != '\0') tree.refuse_unsupported(table.location, "a schema name");
  return table.relname;
}

void rename_columns(const ParseTree& tree, int at, std::span<Node* const> names, Schema& schema) {
  if (names.size() > schema.size())
    tree.refuse(at, fmt::format("there are {} names for {} columns", names.size(), schema.size()));
  for (std::size_t i = 0; i < names.size(); ++i) schema[i].name = text_of(*names[i]);
}

}  // namespace revenant::model::sql
