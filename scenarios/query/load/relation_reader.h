#pragma once

#include <filesystem>
#include <vector>

#include "faults/input/json_value.h"
#include "scenarios/query/load/step_events.h"
#include "scenarios/query/load/table_reader.h"

/// All of these throw `BadInput`.
namespace revenant::scenarios {

/// Reads `hash`, `range`, `bounds`, `round_robin` and `partitions` from `object`, which may also
/// have `other_keys`. The table has about so many `bytes`; its `rows` may be unknown.
[[nodiscard]] model::Partitioning read_partitioning(const faults::JsonValue& object,
                                                    faults::JsonValue::Names other_keys,
                                                    const model::Schema& schema, double bytes,
                                                    const model::Page* rows);

/// The keys that read back as exactly the partitioning of `relation`.
[[nodiscard]] faults::Json partitioning_to_json(const model::TableInfo& relation);

struct AttachedRelation {
  model::Table content;
  model::Partitioning partitioning;
  std::vector<std::filesystem::path> files;  ///< The manifest first.
};

/// Reads the manifest file that `path` names, and every partition, and checks each against it.
[[nodiscard]] AttachedRelation attach_relation(const faults::JsonValue& path,
                                               const std::filesystem::path& folder);

/// Reads a `damage` step about the relation `table`.
[[nodiscard]] Damage read_damage(const faults::JsonValue& step, const LoadedTable& table);

}  // namespace revenant::scenarios
