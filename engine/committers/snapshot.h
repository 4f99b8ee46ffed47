#pragma once

#include "engine/commit/committer.h"
#include "engine/commit/exclusive_create.h"
#include "engine/commit/overwrite.h"
#include "model/table/snapshot_log.h"

/// The `snapshot` committer. Attempts write in place under names of their own, which nobody reads
/// until the table's log names them. A job ends by creating the log's next entry, for an abort too.
/// So each attempt is a sub-transaction: one that is not in the entry needs no undoing to be safe.
/// The numbered rules are those of docs/committers.md.
namespace revenant::engine {

class SnapshotTask : public TaskCommitter {
 public:
  SnapshotTask(CommitContext& its_context, const model::AttemptId& attempt);

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override;
  sim::Result<bool> needs_commit() override { return !written_.files.empty(); }
  sim::Result<CommitMessage> commit() override { return encode_log_entry(written_); }
  void abort() override;

 protected:
  /// `name` gives the path that has a mark in it, for when the plain one is taken.
  using Naming = std::function<std::string(const std::string& mark)>;
  virtual sim::Result<FreshFile> create(const Naming& name);

  CommitContext& context;

 private:
  model::LogEntry written_;
};

class SnapshotJob : public JobCommitter {
 public:
  SnapshotJob(CommitContext& its_context, model::JobAttempt attempt);

  sim::Status set_up() override { return catch_up(); }
  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override;
  void reject(const model::AttemptId& attempt, const CommitMessage& message) override;
  sim::Result<Decision> commit() override;
  sim::Result<Decision> abort() override;
  sim::Result<Decision> recover() override;
  sim::Status janitor(bool job_has_ended) override;
  sim::Result<std::vector<RecordedFile>> recorded_files() override;

 protected:
  enum class Role : std::uint8_t { coordinator, janitor, scan };

  /// The steps of the protocol.
  sim::Result<Decision> propose(const model::LogEntry& proposal);
  virtual bool create(const std::string& path, const sim::Bytes& proposal);
  virtual sim::Status follow_winner(const std::string& path, const sim::Bytes& proposal);
  sim::Status take_in(const sim::Bytes& text);
  sim::Status catch_up(Role role = Role::coordinator);
  virtual sim::Status sweep(const model::LogEntry& decision);
  virtual Directories replaced_directories();

  CommitContext& context;
  model::LogEntry accepted;
  std::optional<model::LogEntry> own;  ///< The job's entry, once it is known.

 private:
  sim::Status skip_to_base(Role role);
  sim::Status name_replaced_files();

  std::string aside_;
  model::LogVersion next_{};
  bool has_base_ = false;
  std::vector<RecordedFile> table_;
};

}  // namespace revenant::engine
