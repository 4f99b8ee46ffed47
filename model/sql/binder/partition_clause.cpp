#include "model/sql/binder/partition_clause.h"

#include <fmt/core.h>

#include "model/data/sql_text.h"
#include "model/sql/binder/coercion.h"

namespace revenant::model::sql {
namespace {

constexpr std::string_view kFormOfClause =
    "PARTITION takes partition columns, each alone or as column = literal";

// Spark takes the literal's text, whatever its type, and casts that.
Value static_value(const ParseTree& tree, const Node& given, const Field& column) {
  const Node& literal =
      given.node_case == PG_QUERY__NODE__NODE_TYPE_CAST ? *given.type_cast->arg : given;
  if (literal.node_case != PG_QUERY__NODE__NODE_A_CONST)
    tree.refuse(offset_of(given), kFormOfClause);
  if (&literal != &given && cast_target(tree, *given.type_cast->type_name).type != column.type)
    tree.refuse(offset_of(literal),
                fmt::format(R"("{}" is a {}, so write its value without this cast)", column.name,
                            name_of(column.type)));
  const Expression constant = bind_literal(tree, *literal.a_const, Type::text);
  if (is_null(constant.constant)) return {};
  const std::string text = cast_to_text(constant.type, constant.constant);
  auto value = cast_from_text(column.type, text);
  if (!value)
    tree.refuse(offset_of(literal),
                fmt::format("'{}' is not a valid {}", text, name_of(column.type)));
  if (passes_for_null(*value))
    tree.refuse(
        offset_of(literal),
        fmt::format("'{}' has no partition of its own, but shares that of NULL; write NULL", text));
  return std::move(*value);
}

/// The column that `item` names, and its value or null.
std::pair<const PgQuery__ColumnRef*, const Node*> parts_of(const ParseTree& tree,
                                                           const PgQuery__ResTarget& item) {
  const Node* name = item.val;
  const Node* value = nullptr;
  if (name->node_case == PG_QUERY__NODE__NODE_A_EXPR &&
      name->a_expr->kind == PG_QUERY__A__EXPR__KIND__AEXPR_OP &&
      text_of(*name->a_expr->name[0]) == "=") {
    value = name->a_expr->rexpr;
    name = name->a_expr->lexpr;
  }
  if (*item.name != '\0' || name == nullptr || name->node_case != PG_QUERY__NODE__NODE_COLUMN_REF ||
      name->column_ref->n_fields != 1)
    tree.refuse(item.location, kFormOfClause);
  return {name->column_ref, value};
}

}  // namespace

StaticPartition bind_partition_clause(const std::string& clause, const TableInfo& table) {
  StaticPartition partition;
  if (clause.empty()) return partition;
  const ParseTree tree(clause);
  const int start = tree.offset_of_keyword("SELECT");
  const PgQuery__SelectStmt& list = *tree.statements().front()->stmt->select_stmt;
  const Channels& columns = table.layout.partitioned_by;
  if (columns.empty())
    tree.refuse(start, fmt::format("the table \"{}\" has no partitions", table.name));
  for (const char* word :
       {"from", "where", "group", "having", "order", "limit", "offset", "into", "distinct"}) {
    if (const int at = tree.offset_of_keyword(word); at >= 0) tree.refuse(at, kFormOfClause);
  }
  if (list.n_target_list == 0) tree.refuse(start, kFormOfClause);

  const std::vector<std::string> names = names_of(fields_at(table.schema, columns));
  std::map<std::size_t, int> offsets;  // By level.
  for (const Node* item : nodes(list.target_list, list.n_target_list)) {
    const auto [column, value] = parts_of(tree, *item->res_target);
    const std::string name = text_of(*column->fields[0]);
    const auto level = find_name(names, name);
    if (!level) tree.refuse_name(column->location, "partition column", name, names);
    if (!offsets.emplace(*level, column->location).second)
      tree.refuse(column->location, fmt::format("the column \"{}\" is named twice", name));
    if (value != nullptr)
      partition.values[columns[*level]] = static_value(tree, *value, table.schema[columns[*level]]);
  }
  for (std::size_t level = 0; level < columns.size(); ++level) {
    const auto fixed = partition.values.find(columns[level]);
    if (fixed == partition.values.end()) continue;
    if (level > 0 && !partition.values.contains(columns[level - 1]))
      tree.refuse(
          offsets.at(level),
          fmt::format(R"("{}" can have a value only if "{}", the level above it, has one too)",
                      names[level], names[level - 1]));
    partition.directory += partition_level(table.schema[fixed->first], fixed->second);
  }
  return partition;
}

}  // namespace revenant::model::sql
