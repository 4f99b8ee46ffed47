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

  /// The unit that the judge names. If it names none, the first units whose files in a table come
  /// from an attempt that was not accepted.
  [[nodiscard]] static Focus of(const sim::History& history, const sim::Violation& violation);

  [[nodiscard]] bool covers(const std::optional<model::AttemptId>& attempt) const {
    return attempt && units.contains({attempt->job, attempt->unit});
  }
};

/// Whether a file appears under a name that is not hidden, or leaves a table.
[[nodiscard]] bool is_news(const sim::StoreChange& change);

}  // namespace revenant::reports
