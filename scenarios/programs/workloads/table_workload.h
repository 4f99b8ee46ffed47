#pragma once

#include "scenarios/programs/workloads/declaration.h"
#include "scenarios/spec/scenario_file.h"
#include "sim/kernel/ids.h"

namespace revenant::scenarios {

inline constexpr std::string_view kJumpStep = "jump";
inline constexpr std::string_view kInitialRows = "initial";
inline constexpr std::int64_t kMostActorsOfARole = 16;

/// One entry of the key `operations`. A jump waits for all before it, and ends a round.
struct PlannedOperation {
  std::string step;
  std::string name{};
  std::string actor{};                     ///< "writer-1" or "reader-1"
  std::vector<properties::RowKey> keys{};  ///< Ascending.
  sim::Duration at{};    ///< Since its round began; or later, when its actor is free.
  sim::Duration span{};  ///< Of a jump, or for which each request of a read is held.
};

/// What competing writers do in one run.
struct TableWorkload {
  std::vector<properties::RowKey> initial_keys{};
  std::vector<PlannedOperation> operations{};
};

/// What a scenario states of that.
struct PinnedWorkload {
  std::optional<std::vector<properties::RowKey>> initial_keys{};
  std::optional<std::vector<PlannedOperation>> operations{};

  /// Throws `BadInput`.
  [[nodiscard]] static PinnedWorkload read(const faults::JsonValue& committer, std::size_t writers);

  /// With what `seed` generates for the rest.
  [[nodiscard]] TableWorkload completed(const Declaration& declaration, std::size_t writers,
                                        sim::Seed seed) const;
};

/// Writes `workload` into a scenario's `committer`.
void pin_workload(const TableWorkload& workload, faults::Json& committer);

/// Each drops or simplifies some of the operations of `scenario`, or lowers its count of writers.
[[nodiscard]] std::vector<ScenarioEdit> edits_of_workload(const faults::Json& scenario);

}  // namespace revenant::scenarios
