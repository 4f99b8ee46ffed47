#pragma once

#include "model/sql/binder/parse_tree.h"
#include "model/table/layout.h"

namespace revenant::model::sql {

/// Reads the options of `CREATE TABLE t WITH (…) AS`, under the names of Presto's Hive connector.
[[nodiscard]] Layout bind_layout(const ParseTree& tree, std::span<Node* const> options,
                                 const Schema& schema);

}  // namespace revenant::model::sql
