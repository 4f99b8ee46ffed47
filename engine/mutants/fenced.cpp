#include "engine/committers/fenced.h"

#include <fmt/core.h>

#include "engine/commit/pending_file.h"
#include "engine/commit/sweep.h"
#include "engine/committers/built_in.h"
#include "engine/config/bugs/commits.h"
#include "engine/config/bugs/dropped_rules.h"
#include "engine/config/bugs/overwrites.h"
#include "engine/mutants/mutants.h"

namespace revenant::engine {
namespace {

bool attempts_publish(const CommitContext& context) {
  return context.has(bugs::task_commit_publishes) || context.has(bugs::no_cleanup_in_old_table);
}

/// Their message then only lists their paths.
bool attempts_write_in_place(const CommitContext& context) {
  return context.has(bugs::writes_in_place) || context.has(bugs::cleanup_by_listing);
}

class FencedTaskMutant final : public FencedTask {
 public:
  using FencedTask::FencedTask;

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    if (!attempts_write_in_place(context)) return FencedTask::open(file);
    const std::string path = file.path(context.table(), data_prefix(context) + to_string(attempt));
    in_place_ += path + '\t';
    return context.store().create(path);
  }

  sim::Result<bool> needs_commit() override { return !in_place_.empty() || !files.empty(); }

  sim::Result<CommitMessage> commit() override {
    if (!in_place_.empty()) return in_place_;
    return (attempts_publish(context) ? publish_all(context, files) : save_pending_set())
        .and_then([&] { return FencedTask::commit(); });
  }

 private:
  sim::Status save_pending_set() {
    if (!context.has(bugs::pending_set_not_replaced)) return {};
    return context.store()
        .create_exclusively(
            fmt::format("{}/{}.set", temporary_folder(context), number(attempt.unit)))
        .and_then([](const auto& set) { return set->close(); });
  }

  std::string in_place_;
};

class FencedJobMutant final : public FencedJob {
 public:
  using FencedJob::FencedJob;

  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    kept_ += message;
    return attempts_write_in_place(context) ? sim::Status{} : FencedJob::accept(attempt, message);
  }

  void reject(const model::AttemptId& attempt, const CommitMessage& message) override {
    if (!context.has(bugs::commits_both_attempts)) return FencedJob::reject(attempt, message);
    std::ignore = accept(attempt, message);
  }

  sim::Result<Decision> commit() override {
    if (context.has(bugs::cleanup_by_listing) ||
        (context.has(bugs::no_cleanup_in_old_table) && context.table_is_new()))
      std::ignore = remove_files(
          context.store(), context.table(), data_prefix(context),
          [&](const std::string& path) { return kept_.find(path + '\t') != std::string::npos; });
    return FencedJob::commit();
  }

  sim::Result<Decision> recover() override {
    const bool only_reads = context.has(bugs::fenced_successor_only_reads);
    const bool trusts_others = context.has(bugs::fenced_others_publish);
    if (!only_reads && !trusts_others) return FencedJob::recover();
    const auto record = context.record_store().read(record_path);
    if (only_reads && sim::found(record) == false) return Decision::aborted;
    if (trusts_others && record && record->view().starts_with(kCommit)) return Decision::committed;
    return FencedJob::recover();
  }

  sim::Status janitor(bool job_has_ended) override {
    const bool is_hasty = context.has(bugs::fenced_sweeps_undecided);
    const bool skips_publishing = context.has(bugs::fenced_sweeps_unpublished);
    if (!is_hasty && !skips_publishing) return FencedJob::janitor(job_has_ended);
    const auto record = context.record_store().read(record_path);
    if (record ? skips_publishing : is_hasty) return sweep();
    if (!record) return sim::status_of(sim::found(record));
    return sim::status_of(obey(record->view())).and_then([&] { return sweep(); });
  }

  sim::Result<std::vector<RecordedFile>> recorded_files() override {
    return context.has(bugs::fenced_trusts_listing) ? std::vector<RecordedFile>{}
                                                    : FencedJob::recorded_files();
  }

 private:
  sim::Result<std::vector<RecordedFile>> read_files_of(const std::string& record) override {
    auto files = FencedJob::read_files_of(record);
    return files || !context.has(bugs::fenced_skips_unread_record) ? files
                                                                   : std::vector<RecordedFile>{};
  }

  sim::Result<std::vector<std::string>> files_to_replace() override {
    auto old = FencedJob::files_to_replace();
    if (!old || !context.has(bugs::deletes_before_decision)) return old;
    return remove_replaced(*old).map([&] { return *old; });
  }

  sim::Status remove_replaced(std::vector<std::string> paths) override {
    const sim::Status removed = FencedJob::remove_replaced(std::move(paths));
    return context.has(bugs::failed_delete_ignored) ? sim::Status{} : removed;
  }

  void empty_target(std::string_view record) {
    const auto files = files_in(record).value_or(std::vector<PendingFile>{});
    const auto listed =
        listed_under(context, directories_to_replace(context, directories_of(files)));
    for (const RecordedFile& file : listed.value_or(std::vector<RecordedFile>{}))
      std::ignore = context.store().remove({file.path});
  }

  bool create(const sim::Bytes& proposal) override {
    return context.has(bugs::fenced_overwrites_record)
               ? context.record_store().write(record_path, proposal).has_value()
               : FencedJob::create(proposal);
  }

  sim::Result<Decision> follow_winner() override {
    return context.has(bugs::fenced_ignores_record) ? Decision::aborted
                                                    : FencedJob::follow_winner();
  }

  sim::Result<Decision> carry_out(std::string_view record) override {
    auto decision = FencedJob::carry_out(record);
    return !decision && context.has(bugs::fenced_aborts_halfway) ? FencedJob::carry_out(kAbort)
                                                                 : decision;
  }

  sim::Result<Decision> obey(std::string_view record) override {
    if (record != kAbort && context.has(bugs::each_publisher_deletes)) empty_target(record);
    if (record == kAbort || !context.has(bugs::fenced_publishes_own))
      return FencedJob::obey(record);
    return FencedJob::obey(std::string(kCommit) + accepted);
  }

  sim::Status sweep() override {
    if (context.has(bugs::fenced_deletes_record))
      std::ignore = context.record_store().remove({record_path});
    return FencedJob::sweep();
  }

  std::string kept_;  ///< The messages of the accepted attempts, whatever they hold.
};

}  // namespace

CommitterType fenced_mutant() {
  return describe_committer<FencedTaskMutant, FencedJobMutant>("fenced", fenced_committer().traits);
}

}  // namespace revenant::engine
