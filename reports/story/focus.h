#pragma once

#include <set>
#include <vector>

#include "faults/search/workload.h"
#include "model/protocol/ids.h"

namespace revenant::reports {

/// What a violation is about.
struct Focus {
  std::set<std::pair<model::JobId, model::Unit>> units;
  /// The events on which the verdict rests: the breach, and what was decided about `units`.
  std::vector<sim::EventId> ends;

  /// The unit that the judge names. If it names none, that of another violation of the run, or else
  /// the first units whose files in a table come from an attempt that was not accepted.
  [[nodiscard]] static Focus of(const sim::Outcome& outcome, const sim::Violation& violation);

  [[nodiscard]] bool covers(const std::optional<model::AttemptId>& attempt) const {
    return attempt && units.contains({attempt->job, attempt->unit});
  }
};

/// The changes that a reader should hear of: a file appears under a name that is not hidden, or is
/// lost from such a name, or is emptied.
[[nodiscard]] std::set<sim::EventId> news_in(const sim::History& history);

}  // namespace revenant::reports
