#pragma once

#include <map>
#include <set>
#include <span>

#include "engine/coordinator/state/job_state.h"
#include "engine/messages/exchange_messages.h"

namespace revenant::engine {

/// The table-finish operator. For each unit, the first attempt whose last page arrives is
/// accepted, unless the arbiter has given it up. Only that one's files and statistics count.
class TableFinish {
 public:
  TableFinish(sim::Process& process, JobState& job, JobCommitter& committer, model::UnitRange units)
      : process_(process), job_(job), committer_(committer), units_(units) {}

  /// May block in the committer.
  [[nodiscard]] Fallible<> add(const ExchangePage& page);

  /// Ends the input, and aborts those of `lost` that never reported. Fails if a unit has no
  /// accepted attempt.
  [[nodiscard]] Fallible<model::Statistics> finish(std::span<const model::AttemptId> lost);

 private:
  sim::Process& process_;
  JobState& job_;
  JobCommitter& committer_;
  model::UnitRange units_;
  std::map<model::AttemptId, model::Statistics> half_received_;
  std::set<model::AttemptId> reported_;

  model::Statistics total_;
};

}  // namespace revenant::engine
