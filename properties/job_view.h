#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "properties/obligation.h"
#include "sim/history/history.h"

namespace revenant::properties {

struct VisibleFile {
  sim::Bytes content;
  sim::Stamp owner = sim::Stamp::none;
};

/// The files that an attempt's table writer has produced.
struct AttemptOutput {
  std::vector<std::uint64_t> hashes;
  bool finished = false;
};

/// The state of one job and its table at the current record of the fold. Judges share it.
class JobView {
 public:
  JobView(const Obligation& owed, const Circumstances& run)
      : obligation(owed), circumstances(run) {}

  /// Returns whether the change was to a visible file.
  bool apply(const sim::StoreChange& change);
  void apply(const model::Fact& fact);

  /// Whether `stamp` is the job's own or one of its attempts'.
  [[nodiscard]] bool belongs_to_job(sim::Stamp stamp) const;
  [[nodiscard]] std::optional<model::AttemptId> attempt_of(sim::Stamp stamp) const;
  [[nodiscard]] bool is_accepted(const model::AttemptId& attempt) const;

  /// What a reader gets now, in the order of `sort_rows`, or why it fails.
  [[nodiscard]] const Answer& read_table() const;

  const Obligation& obligation;
  const Circumstances& circumstances;
  std::map<std::string, VisibleFile> visible;
  std::map<model::Unit, model::AttemptId> accepted;
  std::map<model::AttemptId, AttemptOutput> outputs;
  bool succeeded = false;  ///< Some coordinator has said so.
  bool aborted = false;

 private:
  mutable std::optional<Answer> rows_read_;
};

[[nodiscard]] inline sim::Stamp stamp_of(const model::AttemptId& attempt) {
  return sim::Stamp{model::Author{attempt.job, attempt}.pack()};
}

}  // namespace revenant::properties
