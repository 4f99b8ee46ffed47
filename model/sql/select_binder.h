#pragma once

#include "model/sql/bind.h"
#include "model/sql/parse_tree.h"

namespace revenant::model::sql {

/// Plans one SELECT. The result has its query and schema, and no target yet.
[[nodiscard]] Statement bind_select(const ParseTree& tree, const PgQuery__SelectStmt& select,
                                    const Schemas& tables);

/// The name of a table, which must not have a schema's before it.
[[nodiscard]] std::string table_name(const ParseTree& tree, const PgQuery__RangeVar& table);

}  // namespace revenant::model::sql
