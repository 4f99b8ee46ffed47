#include "model/sql/binder/bind.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/binder/partition_clause.h"
#include "model/sql/binder/query_binder.h"
#include "model/sql/binder/table_options.h"
#include "model/sql/rewrites.h"

namespace revenant::model {
namespace {

using sql::nodes;

void refuse_kinds_of_table(const sql::ParseTree& tree, const PgQuery__CreateTableAsStmt& create) {
  const PgQuery__IntoClause& into = *create.into;
  const auto refuse_if = [&](bool used, std::string_view feature) {
    if (used) tree.refuse_unsupported(into.rel->location, feature);
  };
  refuse_if(create.objtype != PG_QUERY__OBJECT_TYPE__OBJECT_TABLE, "a materialized view");
  refuse_if(create.if_not_exists != 0, "IF NOT EXISTS");
  refuse_if(std::string_view(into.rel->relpersistence) != "p", "a temporary or unlogged table");
  refuse_if(into.skip_data != 0, "WITH NO DATA");
  refuse_if(*into.access_method != '\0' || *into.table_space_name != '\0' ||
                into.on_commit != PG_QUERY__ON_COMMIT_ACTION__ONCOMMIT_NOOP,
            "USING, TABLESPACE or ON COMMIT");
}

void simplify(PlanNode& query) {
  query = sql::push_filters_down(std::move(query));
  sql::prune_columns(query);
}

class StatementBinder {
 public:
  StatementBinder(const sql::ParseTree& tree, const Catalog& tables, bool materialize_ctes)
      : tree_(tree), tables_(tables), queries_(tree, tables, statement_.ctes, materialize_ctes) {}

  Statement bind(const PgQuery__RawStmt& raw, const std::string& result) {
    const sql::Node& node = *raw.stmt;
    const int at = tree_.offset_of_token_from(raw.stmt_location);
    if (node.node_case == PG_QUERY__NODE__NODE_CREATE_TABLE_AS_STMT) {
      bind_create(*node.create_table_as_stmt);
    } else if (node.node_case == PG_QUERY__NODE__NODE_INSERT_STMT) {
      bind_insert(*node.insert_stmt);
    } else if (node.node_case == PG_QUERY__NODE__NODE_SELECT_STMT) {
      statement_.query = queries_.bind(node).plan;
      create(result, statement_.query.schema, at,
             "; only one statement can be a bare SELECT, so use CREATE TABLE … AS");
    } else {
      tree_.refuse_unsupported(at, sql::feature_name(node));
    }
    simplify(statement_.query);
    for (Cte& cte : statement_.ctes) simplify(cte.query);
    return std::move(statement_);
  }

 private:
  void create(const std::string& name, Schema schema, int at, std::string_view advice) {
    if (tables_.contains(name))
      tree_.refuse(at, fmt::format("the statement writes the table \"{}\", which already exists{}",
                                   name, advice));
    statement_.target = {name, directory_of(name), std::move(schema)};
  }

  void bind_create(const PgQuery__CreateTableAsStmt& statement) {
    refuse_kinds_of_table(tree_, statement);
    const PgQuery__IntoClause& into = *statement.into;
    sql::Query query = queries_.bind(*statement.query);
    Schema schema = query.plan.schema;
    sql::rename_columns(tree_, into.rel->location, nodes(into.col_names, into.n_col_names), schema);
    std::set<std::string> names;
    for (std::size_t i = 0; i < schema.size(); ++i) {
      if (!names.insert(schema[i].name).second)
        tree_.refuse(
            query.offsets[i],
            fmt::format("two output columns are named \"{}\"; rename one with AS", schema[i].name));
    }
    create(sql::table_name(tree_, *into.rel), schema, into.rel->location, "");
    statement_.target.layout = sql::bind_layout(tree_, nodes(into.options, into.n_options), schema);
    statement_.query = std::move(query.plan);
  }

  /// Where in `table` each output of the query goes.
  [[nodiscard]] Channels insert_positions(const PgQuery__InsertStmt& insert, const TableInfo& table,
                                          const sql::StaticPartition& partition,
                                          std::size_t outputs) const {
    const std::vector<std::string> names = names_of(table.schema);
    Channels positions;
    for (const sql::Node* node : nodes(insert.cols, insert.n_cols)) {
      const PgQuery__ResTarget& column = *node->res_target;
      if (column.n_indirection > 0)
        tree_.refuse_unsupported(column.location, "a subscript or a field of a value");
      const auto position = find_name(names, column.name);
      if (!position) tree_.refuse_name(column.location, "column", column.name, names);
      if (std::ranges::find(positions, *position) != positions.end())
        tree_.refuse(column.location, fmt::format("the column \"{}\" is named twice", column.name));
      if (partition.values.contains(*position))
        tree_.refuse(column.location,
                     fmt::format("the column \"{}\" has its value from PARTITION", column.name));
      positions.push_back(*position);
    }
    // PostgreSQL fills the last columns with NULLs. Spark refuses that, and it would be a
    // partition.
    const sql::InsertClauses clauses = tree_.clauses_of(insert);
    const std::size_t wanted =
        clauses.overwrites || !clauses.partition.empty() ? SIZE_MAX : outputs;
    for (std::size_t i = 0; insert.n_cols == 0 && i < names.size() && positions.size() < wanted;
         ++i) {
      if (!partition.values.contains(i)) positions.push_back(i);
    }
    if (positions.size() != outputs)
      tree_.refuse(
          insert.relation->location,
          fmt::format(
              "INSERT has {} values for {} columns{}", outputs, positions.size(),
              partition.values.empty() ? "" : ", beside those that get theirs from PARTITION"));
    return positions;
  }

  void bind_insert(const PgQuery__InsertStmt& insert) {
    if (insert.on_conflict_clause != nullptr)
      tree_.refuse_unsupported(insert.on_conflict_clause->location, "ON CONFLICT");
    if (insert.n_returning_list > 0)
      tree_.refuse_unsupported(tree_.offset_of_keyword("RETURNING"), "RETURNING");
    if (insert.select_stmt == nullptr)
      tree_.refuse_unsupported(tree_.offset_of_keyword("DEFAULT"), "DEFAULT VALUES");
    const TableInfo& table = queries_.find_table(*insert.relation);
    queries_.bind_with(insert.with_clause);
    sql::Query query = queries_.bind(*insert.select_stmt);

    Project project;
    for (const Field& field : table.schema) project.outputs.push_back({.type = field.type});
    const sql::InsertClauses clauses = tree_.clauses_of(insert);
    const sql::StaticPartition partition = sql::bind_partition_clause(clauses.partition, table);
    for (const auto& [position, value] : partition.values)
      project.outputs[position].constant = value;
    if (clauses.overwrites) statement_.overwrite = Overwrite{.partition = partition.directory};
    const Channels positions = insert_positions(insert, table, partition, query.plan.schema.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Field& field = table.schema[positions[i]];
      const Type given = query.plan.schema[i].type;
      if (query.untyped[i] == nullptr && !sql::is_assignable(given, field.type)) {
        tree_.refuse(query.offsets[i],
                     fmt::format("the column \"{}\" is a {}, and this is a {}; cast it", field.name,
                                 name_of(field.type), name_of(given)));
      }
      project.outputs[positions[i]] = query.output_as(tree_, i, field.type);
    }
    statement_.target = table;
    statement_.creates_target = false;
    statement_.query = on_top_of(std::move(query.plan), std::move(project), table.schema);
  }

  const sql::ParseTree& tree_;
  const Catalog& tables_;
  Statement statement_;
  sql::QueryBinder queries_;
};

}  // namespace

std::vector<Statement> bind_statements(const std::string& text, Catalog& tables,
                                       bool materialize_ctes, const std::string& result) {
  const sql::ParseTree tree(text);
  std::vector<Statement> statements;
  for (const PgQuery__RawStmt* raw : tree.statements()) {
    const TableInfo& target =
        statements.emplace_back(StatementBinder(tree, tables, materialize_ctes).bind(*raw, result))
            .target;
    if (!target.name.empty()) tables.try_emplace(target.name, target);
  }
  return statements;
}

}  // namespace revenant::model
