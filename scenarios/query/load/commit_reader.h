#pragma once

#include <string>

#include "faults/input/json_value.h"
#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// Reads the keys `store`, `committer` and `policy`. Throws `BadInput`.
void read_commit_protocol(const faults::JsonValue& root, const std::filesystem::path& folder,
                          const Registry& registry, Scenario& scenario);

/// Why `committer` cannot write to `store`, or nothing if it can.
[[nodiscard]] std::string misfit_of(const engine::CommitterType& committer, sim::StoreKind store);

/// If Hadoop has `name` for a committer that has another here, a sentence that says so. The nearest
/// spelling could be that of a different protocol.
[[nodiscard]] std::string other_name_of(std::string_view name);

}  // namespace revenant::scenarios
