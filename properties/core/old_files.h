#pragma once

#include <set>
#include <string>

#include "properties/core/obligation.h"
#include "properties/core/snapshot_log.h"

namespace revenant::properties {

/// The files that a job must replace, as readers see them at the current record: those under its
/// replaced directories that were there before the run, or are of an earlier job, or that its
/// coordinator has written back.
class OldFiles {
 public:
  /// All must outlive it.
  OldFiles(const Obligation& job, const Write& write, const RunContext& run_context);

  /// `step` is null unless the table is a snapshot table. `new_files` are the hashes of what the
  /// job's attempts have produced.
  void apply(const sim::StoreChange& change, const SnapshotLog::Step* step,
             const std::set<std::uint64_t>& new_files);
  void note_start_of_job();

  [[nodiscard]] const StoredFiles& visible() const { return visible_; }
  /// Whether the job found any.
  [[nodiscard]] bool existed() const { return at_start_ && !at_start_->empty(); }
  /// Those that the job found, and whose bytes readers no longer see in that directory.
  [[nodiscard]] StoredFiles missing() const;

  /// Whether the last change took one from readers, or gave them one, after the job's start.
  [[nodiscard]] bool have_just_changed() const { return have_just_changed_; }
  [[nodiscard]] bool have_changed() const { return have_changed_; }

 private:
  [[nodiscard]] bool is_put_back(const sim::StoreChange& change,
                                 const std::set<std::uint64_t>& new_files) const;

  const Obligation& job_;
  const Write& write_;
  const RunContext& run_context_;
  StoredFiles visible_;
  std::optional<StoredFiles> at_start_;
  bool have_just_changed_ = false;
  bool have_changed_ = false;
};

}  // namespace revenant::properties
