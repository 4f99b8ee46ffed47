#pragma once

#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// Whether the key `committer` names a command.
[[nodiscard]] bool names_a_command(const std::optional<faults::JsonValue>& committer);

/// Reads such a key, once the store is known. Its directory is relative to `folder`. Nothing is
/// started. Throws `BadInput`.
void read_program(const faults::JsonValue& committer, const std::filesystem::path& folder,
                  Scenario& scenario);

/// Refuses statements that need the engine to read what a program has written in its own format.
void refuse_unreadable_output(const faults::JsonValue& sql, const Scenario& scenario);

}  // namespace revenant::scenarios
