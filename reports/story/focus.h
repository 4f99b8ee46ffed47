#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "faults/workload/workload.h"
#include "model/protocol/ids.h"

namespace revenant::reports {

/// What a violation is about.
struct Focus {
  std::set<std::pair<model::JobId, model::Unit>> units;
  /// The events on which the verdict rests: the breach, what had happened by then to the files of
  /// `units` and to the job, and what was decided about `units`.
  std::vector<sim::EventId> ends;

  /// The unit that the judge names, and for `atomic` the first that readers saw. If it names none,
  /// that of another violation of the run, or else the first units whose files in a table come from
  /// an attempt that was not accepted.
  [[nodiscard]] static Focus of(const properties::Outcome& outcome,
                                const properties::Violation& violation);

  [[nodiscard]] bool covers(const std::optional<model::AttemptId>& attempt) const {
    return attempt && units.contains({attempt->job, attempt->unit});
  }
};

enum class VisibleChange : std::uint8_t {
  appears,   ///< Under a name that is not hidden.
  replaces,  ///< Under any name, in place of a file of another owner.
  is_lost,   ///< From a table, or from a name that is not hidden without having been moved.
  is_emptied,
  changes_unseen,  ///< A hidden file is moved, or removed by another than its writer.
};

/// The changes to files that a reader should hear of.
[[nodiscard]] std::map<sim::EventId, VisibleChange> visible_changes_in(const sim::History& history);

/// For each event of `run`, by its id, whether it is one of `ends` or happened before one. The run
/// must be recorded in full.
///
/// An event comes after its cause, after the earlier events of its host, and after the changes to
/// the paths that its store call touches. A time-out comes after the faults on the silent host, and
/// the end of a fault after the point that it waited for.
[[nodiscard]] std::vector<bool> causal_slice(const faults::Run& run,
                                             std::span<const sim::EventId> ends);

}  // namespace revenant::reports
