#pragma once

#include <map>
#include <string>

#include "model/table/layout.h"

namespace revenant::model::sql {

/// What `PARTITION (day = 'mon', hour)` fixes.
struct StaticPartition {
  std::map<std::size_t, Value> values;  ///< By their position in the table.
  std::string directory;                ///< "day=mon/"
};

/// `clause` is `InsertClauses::partition`. Throws `InputError`.
[[nodiscard]] StaticPartition bind_partition_clause(const std::string& clause,
                                                    const TableInfo& table);

}  // namespace revenant::model::sql
