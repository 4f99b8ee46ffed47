// The `fenced` committer. Attempts write invisibly, under names of their own. One decision record,
// created only if absent, says for good whether the job commits and with which files. Every
// coordinator obeys that record, so a zombie coordinator can only agree.

#include <fmt/core.h>

#include "engine/bugs/dropped_rules.h"
#include "engine/commit/exclusive_create.h"
#include "engine/commit/pending_file.h"
#include "engine/commit/sweep.h"
#include "engine/committers/built_in.h"
#include "model/table/reader_rule.h"
#include "sim/storage/paths.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kCommit = "commit\n";
constexpr std::string_view kAbort = "abort\n";

std::string hideout(const CommitContext& context) {
  return fmt::format("{}/_temporary/{}", context.table(), context.job_name());
}

sim::Result<std::vector<PendingFile>> files_in(std::string_view record) {
  if (record == kAbort) return {};
  if (!record.starts_with(kCommit)) return sim::fail(sim::Error::corrupt);
  return decode_pending(record.substr(kCommit.size()));
}

class FencedTask final : public TaskCommitter {
 public:
  FencedTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context), attempt_(attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    std::string path = file.path(context_.table(), data_prefix(context_) + to_string(attempt_));
    return open_pending(context_.store(), std::move(path), hideout(context_), files_);
  }

  sim::Result<bool> needs_commit() override { return !files_.empty(); }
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
    return create_fresh_file(context_.store(), marker).and_then([](const FreshFile& file) {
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
    const auto record = context_.record_store().read(record_);
    if (!record && context_.has(bugs::fenced_sweeps_undecided)) return sweep();
    if (record && context_.has(bugs::fenced_sweeps_unpublished)) return sweep();
    if (!record) return sim::status_of(sim::found(record));  // Undecided: nothing may be swept.
    const auto decision = obey(record->view());
    return decision ? sweep() : sim::status_of(decision);
  }

  // Where listings are true, they show all that was published.
  sim::Result<std::vector<RecordedFile>> recorded_files() override {
    std::vector<RecordedFile> named;
    if (!context_.is_eventually_consistent() || context_.has(bugs::fenced_trusts_listing))
      return named;
    sim::FileStore& store = context_.record_store();
    const auto records = store.list_files(sim::parent_of(record_));
    if (!records) return sim::fail(records.error());
    for (const std::string& path : *records) {
      const auto files =
          store.read(path).and_then([](const sim::Bytes& text) { return files_in(text.view()); });
      if (!files) return sim::fail(files.error());
      for (const PendingFile& file : *files) named.push_back({file.path});
    }
    return named;
  }

 private:
  /// The first record wins, whoever wrote it.
  sim::Result<Decision> propose(std::string proposal) {
    sim::FileStore& store = context_.record_store();
    const sim::Bytes own(std::move(proposal));
    const bool is_first = context_.has(bugs::fenced_overwrites_record)
                              ? store.write(record_, own).has_value()
                              : create_record(store, record_, own, aside_);
    if (!is_first && context_.has(bugs::fenced_ignores_record)) return Decision::aborted;
    const auto record = is_first ? own : read_winner(store, record_);
    if (!record) return sim::fail(record.error());
    auto decision = obey(record->view());
    if (!decision && context_.has(bugs::fenced_aborts_halfway)) decision = Decision::aborted;
    if (decision) std::ignore = sweep();  // What it misses is invisible, and the janitor's.
    return decision;
  }

  /// Whoever reads "commit" publishes exactly the files that the record names.
  sim::Result<Decision> obey(std::string_view record) {
    if (record == kAbort) return Decision::aborted;
    const auto files =
        context_.has(bugs::fenced_publishes_own) ? decode_pending(accepted_) : files_in(record);
    if (!files) return sim::fail(files.error());
    return context_
        .in_parallel(labels_of(*files),
                     [&](std::size_t i) { return publish(context_.store(), (*files)[i]); })
        .map([] { return Decision::committed; });
  }

  /// Safe only after the decision and after publishing. It spares the record: without that, a
  /// late create could revive the job.
  sim::Status sweep() {
    if (context_.has(bugs::fenced_deletes_record))
      std::ignore = context_.record_store().remove({record_});
    return abort_data_uploads(context_)
        .and_then([&] { return context_.store().remove_tree(hideout(context_)); })
        .and_then([&] {
          return context_.is_eventually_consistent()
                     ? context_.record_store().remove_tree(hideout(context_))
                     : sim::Status{};
        });
  }

  CommitContext& context_;
  std::string record_;
  std::string aside_;
  std::string accepted_;
};

}  // namespace

CommitterType fenced_committer() {
  return describe_committer<FencedTask, FencedJob>(
      "fenced",
      {.repeatable_commit = true, .recovers_tasks = true, .names_files_in_records = true});
}

}  // namespace revenant::engine
