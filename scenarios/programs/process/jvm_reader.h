#pragma once

#include "scenarios/programs/process/program_spec.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// Where the program of a `committer` runs: its `directory`, which is relative to `folder`.
[[nodiscard]] std::filesystem::path read_directory(const faults::JsonValue& committer,
                                                   const std::filesystem::path& folder);

/// What the keys `directory` and `settings` say of a program in a resident JVM. It has no command
/// and no sandbox yet. Both throw `BadInput`.
[[nodiscard]] ProgramSpec read_jvm_program(const faults::JsonValue& committer,
                                           const std::filesystem::path& folder,
                                           sim::StoreKind store);

}  // namespace revenant::scenarios
