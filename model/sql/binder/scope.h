#pragma once

#include <string>
#include <vector>

#include "model/sql/binder/parse_tree.h"
#include "model/sql/expression.h"

namespace revenant::model::sql {

/// A column by the names that a query can call it.
struct NamedColumn {
  std::string table;  ///< Empty for the column that USING makes of two.
  std::string name;
  Expression value;          ///< A column of the FROM clause's plan.
  bool hidden = false;       ///< `*` leaves it out.
  bool needs_table = false;  ///< USING has taken its bare name.
};

/// The names that a FROM clause brings in. Its lookups refuse what is unknown or ambiguous.
struct Scope {
  std::vector<NamedColumn> columns;

  /// The position of the column that is called `name`, in `table` unless that is empty.
  [[nodiscard]] std::size_t find(const ParseTree& tree, int offset, const std::string& table,
                                 const std::string& name) const;
  [[nodiscard]] const NamedColumn& find(const ParseTree& tree,
                                        const PgQuery__ColumnRef& reference) const;

  /// The columns that `*` or `table.*` stands for.
  [[nodiscard]] std::vector<NamedColumn> expand(const ParseTree& tree,
                                                const PgQuery__ColumnRef& star) const;

  /// With the columns of `right` after its own, whose plan has `width` columns.
  [[nodiscard]] Scope beside(const Scope& right, std::size_t width) const;
  void refuse_shared_names(const ParseTree& tree, int offset, const Scope& other) const;

  [[nodiscard]] bool has_bare_name(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> tables() const;
};

}  // namespace revenant::model::sql
