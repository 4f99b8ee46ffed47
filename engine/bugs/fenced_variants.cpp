#include <algorithm>

#include <fmt/format.h>

#include "engine/bugs/dropped_rules.h"
#include "engine/bugs/variants.h"
#include "engine/commit/pending_file.h"
#include "engine/commit/sweep.h"
#include "model/table/reader_rule.h"

namespace revenant::engine {
namespace {

bool has_any(const CommitContext& context, std::initializer_list<const sim::Bug*> some) {
  return std::any_of(some.begin(), some.end(),
                     [&](const sim::Bug* bug) { return context.has(*bug); });
}

bool attempts_publish(const CommitContext& context) {
  return has_any(context, {&bugs::task_commit_publishes, &bugs::no_cleanup_in_old_table});
}

/// Their message then only lists their paths.
bool attempts_write_in_place(const CommitContext& context) {
  return has_any(context, {&bugs::writes_in_place, &bugs::cleanup_by_listing});
}

class FencedTaskVariant final : public TaskCommitter {
 public:
  FencedTaskVariant(CommitContext& context, const model::AttemptId& attempt,
                    std::unique_ptr<TaskCommitter> sound)
      : context_(context), attempt_(attempt), sound_(std::move(sound)) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    if (!attempts_write_in_place(context_)) return sound_->open(file);
    const std::string path =
        file.path(context_.table(), data_prefix(context_) + to_string(attempt_));
    in_place_ += path + '\t';
    return context_.store().create(path);
  }

  sim::Result<CommitMessage> commit() override {
    if (!in_place_.empty()) return in_place_;
    return sound_->commit().and_then([&](const CommitMessage& message) {
      return (attempts_publish(context_) ? publish_own(message) : save_pending_set()).map([&] {
        return message;
      });
    });
  }

  sim::Result<bool> needs_commit() override {
    return in_place_.empty() ? sound_->needs_commit() : true;
  }
  void abort() override { sound_->abort(); }

 private:
  sim::Status publish_own(const CommitMessage& message) {
    return decode_pending(message).and_then([&](const std::vector<PendingFile>& files) {
      return context_.in_parallel(
          labels_of(files), [&](std::size_t i) { return publish(context_.store(), files[i]); });
    });
  }

  sim::Status save_pending_set() {
    const std::string path = fmt::format("{}/_temporary/{}/{}.set", context_.table(),
                                         context_.job_name(), number(attempt_.unit));
    return context_.store().create_exclusively(path).and_then(
        [](const auto& set) { return set->close(); });
  }

  CommitContext& context_;
  model::AttemptId attempt_;
  std::unique_ptr<TaskCommitter> sound_;
  std::string in_place_;
};

class FencedJobVariant final : public JobVariant {
 public:
  using JobVariant::JobVariant;

  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    if (!attempts_write_in_place(context)) return JobVariant::accept(attempt, message);
    accepted += message;
    return {};
  }

  void reject(const model::AttemptId& attempt, const CommitMessage& message) override {
    if (!context.has(bugs::commits_both_attempts)) return sound->reject(attempt, message);
    std::ignore = accept(attempt, message);
  }

  sim::Result<Decision> commit() override {
    const auto is_accepted = [&](const std::string& path) {
      return accepted.find(path + '\t') != std::string::npos;
    };
    if (context.has(bugs::cleanup_by_listing) ||
        (context.has(bugs::no_cleanup_in_old_table) && context.table_is_new()))
      std::ignore =
          remove_files(context.store(), context.table(), data_prefix(context), is_accepted);
    return sound->commit();
  }

  sim::Result<Decision> recover() override {
    const auto record = context.record_store().read(
        fmt::format("{}{}{}", context.table(), model::kRecordFolder, context.job_name()));
    if (sim::found(record) == false && context.has(bugs::fenced_successor_only_reads))
      return Decision::aborted;
    if (record && record->view().starts_with("commit") && context.has(bugs::fenced_others_publish))
      return Decision::committed;
    return sound->recover();
  }
};

}  // namespace

CommitterType with_fenced_variants(CommitterType fenced) {
  fenced.make_task = [make = fenced.make_task](CommitContext& context,
                                               const model::AttemptId& attempt) {
    auto half = make(context, attempt);
    if (attempts_publish(context) || attempts_write_in_place(context) ||
        context.has(bugs::pending_set_not_replaced))
      half = std::make_unique<FencedTaskVariant>(context, attempt, std::move(half));
    return half;
  };
  fenced.make_job = [make = fenced.make_job](CommitContext& context, model::JobAttempt attempt) {
    auto half = make(context, attempt);
    if (attempts_publish(context) || attempts_write_in_place(context) ||
        has_any(context, {&bugs::commits_both_attempts, &bugs::fenced_successor_only_reads,
                          &bugs::fenced_others_publish}))
      half = std::make_unique<FencedJobVariant>(context, std::move(half));
    return half;
  };
  return fenced;
}

}  // namespace revenant::engine
