#pragma once

#include <map>
#include <set>

#include "model/protocol/facts.h"
#include "properties/core/old_files.h"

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

/// The state of one job and one of its writes at the current record of the fold. Judges share it.
class JobView {
 public:
  /// `log` is null unless the table is a snapshot table.
  JobView(const Obligation& owed, const Write& judged, const RunContext& run,
          const SnapshotLog* log)
      : obligation(owed), write(judged), run_context(run), snapshot(log) {}

  /// Returns whether the change was to one of `visible`.
  bool apply(const sim::StoreChange& change);
  /// What the last change of a snapshot table's log is to its readers. Each goes to `apply` next.
  [[nodiscard]] std::span<const sim::StoreChange* const> implied() const { return implied_; }

  /// Takes a fact about the job, and returns whether it says how the write ended.
  bool apply(const model::Fact& fact);

  /// Whether `stamp` is the job's own or one of its attempts'.
  [[nodiscard]] bool belongs_to_job(sim::Stamp stamp) const;
  [[nodiscard]] bool belongs_to_another_job(sim::Stamp stamp) const;
  /// Bytes that several attempts have mixed count as the job's that last touched them.
  [[nodiscard]] bool is_another_jobs_file(const sim::StoreChange& change) const {
    return belongs_to_another_job(change.owner == sim::Stamp::mixed ? change.actor : change.owner);
  }
  [[nodiscard]] std::optional<model::AttemptId> attempt_of(sim::Stamp stamp) const;
  [[nodiscard]] bool is_accepted(const model::AttemptId& attempt) const;
  /// Whether `unit` writes a table, and does not stream.
  [[nodiscard]] bool commits(model::Unit unit) const;

  /// Whether some attempt has begun a file.
  [[nodiscard]] bool has_written() const { return !writers.empty(); }
  [[nodiscard]] bool has_rejected_writer() const {
    return !std::ranges::all_of(writers, [&](const auto& each) { return is_accepted(each); });
  }
  /// The files of the accepted attempts, once the write has succeeded.
  [[nodiscard]] std::size_t files_committed() const;
  /// Whether it has succeeded with some output, or with none where that is meant or replaces rows.
  [[nodiscard]] bool has_result() const {
    return files_committed() > 0 ||
           (succeeded && (obligation.expects_no_rows || old_files.existed()));
  }

  /// The rows of `visible` in the order of `sort_rows`, or why a reader fails.
  [[nodiscard]] const Answer& read_table() const;

  const Obligation& obligation;
  const Write& write;
  const RunContext& run_context;
  const SnapshotLog* snapshot;
  OldFiles old_files{obligation, write, run_context};
  const std::string* named_twice = nullptr;  ///< A file that its log names more than once.
  /// The table's visible files, but for those that it began with and those of other jobs. One that
  /// a later job has replaced on purpose stays here, since the job owes nothing more for it.
  std::map<std::string, VisibleFile> visible;
  std::map<model::Unit, model::AttemptId> accepted;   ///< In all the job's stages.
  std::map<model::AttemptId, AttemptOutput> outputs;  ///< Of this write.
  std::set<model::AttemptId>
      writers;             ///< Its attempts that have produced a file or changed a store.
  bool succeeded = false;  ///< Some coordinator has said so, of the job or the temporary table.
  bool aborted = false;
  bool in_doubt = false;
  bool dropped = false;  ///< A temporary table owes nothing more.

 private:
  std::set<std::uint64_t> produced_;  ///< The hashes in `outputs`, if it replaces anything.
  mutable std::optional<Answer> rows_read_;
  std::span<const sim::StoreChange* const> implied_;
};

[[nodiscard]] inline sim::Stamp stamp_of(const model::AttemptId& attempt) {
  return sim::Stamp{model::Author{attempt.job, attempt}.pack()};
}

}  // namespace revenant::properties
