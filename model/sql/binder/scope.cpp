#include "model/sql/binder/scope.h"

#include <algorithm>

#include <fmt/core.h>

namespace revenant::model::sql {
namespace {

bool answers_to(const NamedColumn& column, const std::string& table) {
  return table.empty() ? !column.needs_table : column.table == table;
}

/// The table that `reference` names, as the scope spells it, or nothing.
std::string qualifier_of(const ParseTree& tree, const Scope& scope,
                         const PgQuery__ColumnRef& reference) {
  if (reference.n_fields > 2) tree.refuse_unsupported(reference.location, "a schema name");
  if (reference.n_fields == 1) return "";
  const std::vector<std::string> tables = scope.tables();
  const std::string given = text_of(*reference.fields[0]);
  const auto position = find_name(tables, given);
  if (!position) tree.refuse_name(reference.location, "table", given, tables);
  return tables[*position];
}

}  // namespace

std::size_t Scope::find(const ParseTree& tree, int offset, const std::string& table,
                        const std::string& name) const {
  std::vector<std::string> names;
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!answers_to(columns[i], table) || (columns[i].hidden && !name.starts_with('$'))) continue;
    names.push_back(columns[i].name);
    positions.push_back(i);
  }
  const std::vector<std::size_t> matches = matches_of(names, name);
  if (matches.empty() && name == "$bucket")
    tree.refuse(offset, "only a bucketed table has the column \"$bucket\"");
  if (matches.empty()) tree.refuse_name(offset, "column", name, names);
  if (matches.size() > 1)
    tree.refuse(offset, fmt::format("the column name \"{}\" is ambiguous", name));
  return positions[matches.front()];
}

const NamedColumn& Scope::find(const ParseTree& tree, const PgQuery__ColumnRef& reference) const {
  const std::string table = qualifier_of(tree, *this, reference);
  const Node& last = *nodes(reference.fields, reference.n_fields).back();
  if (last.node_case == PG_QUERY__NODE__NODE_A_STAR)
    tree.refuse_unsupported(reference.location, "* inside an expression");
  return columns[find(tree, reference.location, table, text_of(last))];
}

std::vector<NamedColumn> Scope::expand(const ParseTree& tree,
                                       const PgQuery__ColumnRef& star) const {
  const std::string table = qualifier_of(tree, *this, star);
  std::vector<NamedColumn> expanded;
  std::ranges::copy_if(columns, std::back_inserter(expanded), [&](const NamedColumn& column) {
    return !column.hidden && answers_to(column, table);
  });
  return expanded;
}

Scope Scope::beside(const Scope& right, std::size_t width) const {
  Scope both = *this;
  for (NamedColumn column : right.columns) {
    column.value.column += width;
    both.columns.push_back(std::move(column));
  }
  return both;
}

void Scope::refuse_shared_names(const ParseTree& tree, int offset, const Scope& other) const {
  for (const std::string& table : other.tables()) {
    if (find_name(tables(), table))
      tree.refuse(offset,
                  fmt::format("the table name \"{}\" is used twice; give one an alias", table));
  }
}

bool Scope::has_bare_name(const std::string& name) const {
  return std::ranges::any_of(columns, [&](const NamedColumn& column) {
    return !column.needs_table && find_name({column.name}, name);
  });
}

std::vector<std::string> Scope::tables() const {
  std::vector<std::string> names;
  for (const NamedColumn& column : columns) {
    if (!column.table.empty() && (names.empty() || names.back() != column.table))
      names.push_back(column.table);
  }
  return names;
}

}  // namespace revenant::model::sql
