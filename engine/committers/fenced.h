#pragma once

#include "engine/commit/committer.h"
#include "engine/commit/overwrite.h"
#include "engine/commit/pending_file.h"

/// The `fenced` committer. Attempts write invisibly, under names of their own. One decision record,
/// created only if absent, says for good whether the job commits and with which files. Every
/// coordinator obeys that record, so a zombie coordinator can only agree. The numbered rules are
/// those of docs/committers.md.
namespace revenant::engine {

class FencedTask : public TaskCommitter {
 public:
  FencedTask(CommitContext& its_context, const model::AttemptId& its_attempt)
      : context(its_context), attempt(its_attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override;
  sim::Result<bool> needs_commit() override { return !files.empty(); }
  sim::Result<CommitMessage> commit() override { return encode_pending(files); }
  void abort() override { discard(context.store(), files); }

 protected:
  CommitContext& context;
  model::AttemptId attempt;
  std::vector<PendingFile> files;
};

class FencedJob : public JobCommitter {
 public:
  FencedJob(CommitContext& its_context, model::JobAttempt attempt);

  sim::Status set_up() override;
  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override;
  void reject(const model::AttemptId& attempt, const CommitMessage& message) override;
  sim::Result<Decision> commit() override;
  sim::Result<Decision> abort() override;
  sim::Result<Decision> recover() override;
  sim::Status janitor(bool job_has_ended) override;
  sim::Result<std::vector<RecordedFile>> recorded_files() override;

 protected:
  static constexpr std::string_view kCommit = "commit\n";
  static constexpr std::string_view kAbort = "abort\n";
  static constexpr std::string_view kReplaces = "replaces\n";

  /// The steps of the protocol.
  sim::Result<Decision> propose(std::string proposal);
  virtual bool create(const sim::Bytes& proposal);
  virtual sim::Result<Decision> follow_winner();
  virtual sim::Result<Decision> carry_out(std::string_view record);
  virtual sim::Result<Decision> obey(std::string_view record);
  virtual sim::Status sweep();
  virtual sim::Result<std::vector<RecordedFile>> read_files_of(const std::string& record);
  static sim::Result<std::vector<PendingFile>> files_in(std::string_view record);

  /// Those of an overwrite, in fenced_overwrite.cpp.
  virtual sim::Result<std::vector<std::string>> files_to_replace();
  virtual sim::Status remove_replaced(std::vector<std::string> paths);
  sim::Status publish_unless_replaced(std::vector<PendingFile> files);
  static std::string encode_replaced(const std::vector<std::string>& paths);
  static std::vector<std::string> replaced_in(std::string_view record);

  CommitContext& context;
  std::string record_path;
  std::string accepted;  ///< The messages of the accepted attempts.

 private:
  sim::Result<std::vector<RecordedFile>> read_records();

  std::string aside_;
};

}  // namespace revenant::engine
