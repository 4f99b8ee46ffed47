#pragma once

#include "engine/commit/committer.h"
#include "scenarios/programs/process/program_spec.h"

/// A real Hadoop or Spark class as the engine's committer. docs/hadoop.md describes it.
namespace revenant::scenarios {

struct ClassCommitter {
  std::shared_ptr<const ProgramSpec> program;
  /// Whether it recovers tasks or repeats a commit is filled in when the program is prepared.
  std::shared_ptr<const engine::CommitterType> type;
};

/// Reads a `committer` with the key `class`. Its paths are relative to `folder`. Nothing is
/// started. Throws `BadInput`.
[[nodiscard]] ClassCommitter read_class_committer(const faults::JsonValue& committer,
                                                  const std::filesystem::path& folder,
                                                  sim::StoreKind store);

/// The halves whose steps run in the JVM, without a name or traits.
[[nodiscard]] engine::CommitterType jvm_committer();

}  // namespace revenant::scenarios
