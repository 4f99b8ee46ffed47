#include "model/sql/bind.h"

#include <fmt/core.h>

#include "model/sql/select_binder.h"

namespace revenant::model {
namespace {

void refuse_table_options(const sql::ParseTree& tree, const PgQuery__CreateTableAsStmt& create) {
  const PgQuery__IntoClause& into = *create.into;
  const auto refuse_if = [&](bool used, std::string_view feature) {
    if (used) tree.refuse_unsupported(into.rel->location, feature);
  };
  refuse_if(create.objtype != PG_QUERY__OBJECT_TYPE__OBJECT_TABLE, "a materialized view");
  refuse_if(create.if_not_exists != 0, "IF NOT EXISTS");
  refuse_if(std::string_view(into.rel->relpersistence) != "p", "a temporary or unlogged table");
  refuse_if(into.n_col_names > 0, "a column list after the table's name");
  refuse_if(into.skip_data != 0, "WITH NO DATA");
  refuse_if(into.n_options > 0 || *into.access_method != '\0' || *into.table_space_name != '\0' ||
                into.on_commit != PG_QUERY__ON_COMMIT_ACTION__ONCOMMIT_NOOP,
            "a table option");
}

}  // namespace

Statement bind_statement(const std::string& text, const Schemas& tables) {
  const sql::ParseTree tree(text);
  const sql::Node* query = &tree.statement();
  std::string target = "result";
  int target_offset = -1;
  if (query->node_case == PG_QUERY__NODE__NODE_CREATE_TABLE_AS_STMT) {
    const PgQuery__CreateTableAsStmt& create = *query->create_table_as_stmt;
    refuse_table_options(tree, create);
    target = sql::table_name(tree, *create.into->rel);
    target_offset = create.into->rel->location;
    query = create.query;
  }
  if (query->node_case != PG_QUERY__NODE__NODE_SELECT_STMT)
    tree.refuse_unsupported(0, sql::feature_name(*query));
  if (tables.contains(target)) {
    tree.refuse(target_offset,
                fmt::format("the statement writes the table \"{}\", which already exists", target));
  }
  Statement statement = sql::bind_select(tree, *query->select_stmt, tables);
  statement.target = std::move(target);
  return statement;
}

}  // namespace revenant::model
