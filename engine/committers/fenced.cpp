// The `fenced` committer. Attempts write invisibly, under names of their own. One decision record,
// created only if absent, says for good whether the job commits and with which files. Every
// coordinator obeys that record, so a zombie coordinator can only agree.

#include <fmt/core.h>

#include "engine/commit/exclusive_create.h"
#include "engine/commit/pending_file.h"
#include "engine/committers/built_in.h"
#include "model/table/reader_rule.h"
#include "sim/storage/paths.h"
#include "sim/storage/s3_upload.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kCommit = "commit\n";
constexpr std::string_view kAbort = "abort\n";

/// Ends in a dash, so that it does not match the files of job 10 as well as job 1.
std::string name_prefix(const CommitContext& context) {
  return fmt::format("part-{}-", context.job_name());
}

std::string hideout(const CommitContext& context) {
  return fmt::format("{}/_temporary/{}", context.table(), context.job_name());
}

class FencedTask final : public TaskCommitter {
 public:
  FencedTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context), attempt_(attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    std::string path = file.path(context_.table(), name_prefix(context_) + to_string(attempt_));
    return open_pending(context_.store(), std::move(path), hideout(context_), files_);
  }

  bool needs_commit() override { return !files_.empty(); }
  sim::Result<CommitMessage> commit() override { return encode_pending(files_); }
  void abort() override { discard(context_.store(), files_); }

 private:
  CommitContext& context_;
  model::AttemptId attempt_;
  std::vector<PendingFile> files_;
};

class FencedJob final : public JobCommitter {
 public:
  FencedJob(CommitContext& context, model::JobAttempt attempt)
      : context_(context),
        record_(fmt::format("{}{}{}", context.table(), model::kRecordFolder, context.job_name())),
        aside_(fmt::format("{}/decision-{}", hideout(context), number(attempt))) {}

  // The marker shows that the job is not swept yet, and that the table can be written at all.
  sim::Status set_up() override {
    const std::string marker = hideout(context_) + "/started";
    if (context_.is_on_s3()) return context_.store().write(marker, {});
    return create_fresh_file(context_.store().client(), marker).and_then([](const FreshFile& file) {
      return file.writer->close();
    });
  }

  sim::Status accept(const model::AttemptId& /*attempt*/, const CommitMessage& message) override {
    accepted_ += message;
    return {};
  }

  void reject(const model::AttemptId& /*attempt*/, const CommitMessage& message) override {
    if (const auto files = decode_pending(message)) discard(context_.store(), *files);
  }

  sim::Result<Decision> commit() override { return propose(std::string(kCommit) + accepted_); }
  sim::Result<Decision> abort() override { return propose(std::string(kAbort)); }
  sim::Result<Decision> recover() override { return abort(); }

  sim::Status janitor(bool /*job_has_ended*/) override {
    const auto record = context_.store().read(record_);
    if (!record) return sim::status_of(sim::found(record));  // Undecided: nothing may be swept.
    const auto decision = obey(record->view());
    return decision ? sweep() : sim::status_of(decision);
  }

 private:
  /// The first record wins, whoever wrote it.
  sim::Result<Decision> propose(std::string proposal) {
    const auto record =
        create_or_read(context_.store(), record_, sim::Bytes(std::move(proposal)), aside_);
    if (!record) return sim::fail(record.error());
    auto decision = obey(record->view());
    if (decision) std::ignore = sweep();  // What it misses is invisible, and the janitor's.
    return decision;
  }

  /// Whoever reads "commit" publishes exactly the files that the record names.
  sim::Result<Decision> obey(std::string_view record) {
    if (record == kAbort) return Decision::aborted;
    if (!record.starts_with(kCommit)) return sim::fail(sim::Error::corrupt);
    const auto files = decode_pending(record.substr(kCommit.size()));
    if (!files) return sim::fail(files.error());
    std::vector<std::string> labels;
    for (const PendingFile& file : *files) labels.emplace_back(sim::name_of(file.path));
    return context_
        .in_parallel(labels, [&](std::size_t i) { return publish(context_.store(), (*files)[i]); })
        .map([] { return Decision::committed; });
  }

  /// Safe only after the decision and after publishing. It spares the record: without that, a
  /// late create could revive the job.
  sim::Status sweep() {
    if (context_.is_on_s3()) {
      if (auto aborted = sim::s3::abort_uploads(context_.store().client(), context_.table() + '/',
                                                name_prefix(context_));
          !aborted) {
        return aborted;
      }
    }
    return context_.store().remove_tree(hideout(context_));
  }

  CommitContext& context_;
  std::string record_;
  std::string aside_;
  std::string accepted_;
};

}  // namespace

CommitterType fenced_committer() {
  return describe_committer<FencedTask, FencedJob>(
      "fenced", {.stores = {sim::StoreKind::s3, sim::StoreKind::hdfs}, .repeatable_commit = true});
}

}  // namespace revenant::engine
