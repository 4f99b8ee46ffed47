#include "engine/committers/snapshot.h"

#include <set>

#include <fmt/core.h>

#include "engine/commit/log_base.h"
#include "engine/commit/logged_writer.h"
#include "engine/commit/sweep.h"
#include "engine/committers/built_in.h"
#include "sim/storage/s3/upload.h"

namespace revenant::engine {
namespace {

/// An object that no late request can write a second time.
class WriteOnceObject final : public sim::FileWriter {
 public:
  WriteOnceObject(const sim::StoreClient& client, std::string key)
      : upload_(client, std::move(key)) {}

  sim::Status write(const sim::Bytes& bytes) override { return upload_.write(bytes); }
  sim::Status close() override { return upload_.publish_once(); }

 private:
  sim::s3::UploadStream upload_;
};

void remove_named(sim::FileStore& store, const model::LogEntry& entry) {
  std::vector<std::string> paths;
  paths.reserve(entry.files.size());
  for (const model::LoggedFile& file : entry.files) paths.push_back(file.path);
  std::ignore = store.remove(std::move(paths));
}

}  // namespace

// Rule 1: attempts write in place, under names of their own, in a way that no late request can
// repeat.
SnapshotTask::SnapshotTask(CommitContext& its_context, const model::AttemptId& attempt)
    : context(its_context), written_{data_prefix(context) + to_string(attempt), true} {}

sim::Result<std::unique_ptr<sim::FileWriter>> SnapshotTask::open(const OutputFile& file) {
  auto fresh = create(
      [&](const std::string& mark) { return file.path(context.table(), written_.job + mark); });
  if (!fresh) return sim::fail(fresh.error());
  return std::make_unique<LoggedWriter>(std::move(*fresh), written_);
}

sim::Result<FreshFile> SnapshotTask::create(const Naming& name) {
  sim::FileStore& store = context.store();
  if (!context.is_on_s3()) return create_fresh_file(store, name);
  return FreshFile{name(""), std::make_unique<WriteOnceObject>(store.client(), name(""))};
}

void SnapshotTask::abort() { remove_named(context.store(), written_); }

SnapshotJob::SnapshotJob(CommitContext& its_context, model::JobAttempt attempt)
    : context(its_context),
      accepted{context.job_name(), true},
      aside_(fmt::format("{}/entry-{}", temporary_folder(context), number(attempt))) {}

sim::Status SnapshotJob::accept(const model::AttemptId& /*attempt*/, const CommitMessage& message) {
  if (message.empty()) return {};
  const auto written = model::decode_log_entry(message);
  if (!written) return sim::fail(sim::Error::corrupt);
  accepted.files.insert(accepted.files.end(), written->files.begin(), written->files.end());
  return {};
}

void SnapshotJob::reject(const model::AttemptId& /*attempt*/, const CommitMessage& message) {
  if (const auto written = model::decode_log_entry(message))
    remove_named(context.store(), *written);
}

// Rule 2: the job ends by creating the log's next entry if absent. An abort is an entry too.
sim::Result<Decision> SnapshotJob::commit() {
  return name_replaced_files().and_then([&] { return propose(accepted); });
}
sim::Result<Decision> SnapshotJob::abort() { return propose({context.job_name(), false}); }

bool SnapshotJob::create(const std::string& path, const sim::Bytes& proposal) {
  return create_record(context.record_store(), path, proposal, aside_);
}

// Rule 3: after a refusal it reads that entry. The job's first entry wins, whoever wrote it, and
// another job's only moves the proposal on.
sim::Result<Decision> SnapshotJob::propose(const model::LogEntry& proposal) {
  const sim::Bytes text(encode_log_entry(proposal));
  while (!own) {
    const sim::Status tried = skip_to_base(Role::coordinator).and_then([&] {
      const std::string path = log_entry_path(context.table(), next_);
      return create(path, text) ? take_in(text) : follow_winner(path, text);
    });
    if (!tried) return sim::fail(tried.error());
  }
  const model::LogEntry decision = *own;
  std::ignore = sweep(decision);  // What it misses is invisible, and the janitor's.
  return decision.commits ? Decision::committed : Decision::aborted;
}

sim::Status SnapshotJob::follow_winner(const std::string& path, const sim::Bytes& /*proposal*/) {
  return read_winner(context.record_store(), path).and_then([&](const sim::Bytes& entry) {
    return take_in(entry);
  });
}

sim::Status SnapshotJob::take_in(const sim::Bytes& text) {
  auto entry = model::decode_log_entry(text.view());
  if (!entry) return sim::fail(sim::Error::corrupt);
  for (const auto& [path, size] : entry->files) table_.push_back({path, size});
  if (const std::set<std::string> gone(entry->replaced.begin(), entry->replaced.end());
      !gone.empty())
    std::erase_if(table_, [&](const RecordedFile& file) { return gone.contains(file.path); });
  if (entry->job == context.job_name()) own = std::move(entry);
  next_ = after(next_);
  return {};
}

// Rule 4: a successor tries to write "abort", and so meets each entry that could be its job's.
sim::Result<Decision> SnapshotJob::recover() { return abort(); }

// Rule 5: the sweep follows the decision, and spares what that names.
sim::Status SnapshotJob::janitor(bool /*job_has_ended*/) {
  return catch_up(Role::janitor).and_then([&] { return own ? sweep(*own) : sim::Status{}; });
}

sim::Status SnapshotJob::sweep(const model::LogEntry& decision) {
  std::set<std::string> named;
  for (const model::LoggedFile& file : decision.files) named.insert(file.path);
  return abort_data_uploads(context)
      .and_then([&] {
        return remove_files(context.store(), context.table(), data_prefix(context),
                            [&](const std::string& path) { return named.contains(path); });
      })
      .and_then([&] { return context.record_store().remove_tree(temporary_folder(context)); });
}

sim::Result<std::vector<RecordedFile>> SnapshotJob::recorded_files() {
  return catch_up(Role::scan).map([&] { return table_; });
}

Directories SnapshotJob::replaced_directories() {
  return directories_to_replace(context, directories_of(accepted.files));
}

// An overwrite's entry names what goes. Those files stay in the store, for readers of older states.
sim::Status SnapshotJob::name_replaced_files() {
  if (!context.overwrite() || own) return {};
  return SnapshotJob(context, {}).recorded_files().map([&](const std::vector<RecordedFile>& table) {
    accepted.replaced = old_files_among(context, table, replaced_directories());
  });
}

// Reads the log to its end. A scan reads every entry, and the others each that may settle the job.
sim::Status SnapshotJob::catch_up(Role role) {
  for (;;) {
    if (role != Role::scan && own && next_ >= kFirstSkippedEntry) return {};
    if (const sim::Status skipped = skip_to_base(role); !skipped)
      return sim::status_of(sim::found(skipped));
    const auto text = context.record_store().read(log_entry_path(context.table(), next_));
    if (!text) return sim::status_of(sim::found(text));
    if (auto taken = take_in(*text); !taken) return taken;
  }
}

sim::Status SnapshotJob::skip_to_base(Role role) {
  if (role == Role::scan || next_ != kFirstSkippedEntry || has_base_) return {};
  return (role == Role::janitor ? read_log_base(context) : settle_log_base(context, aside_))
      .map([&](model::LogVersion base) {
        next_ = base;
        has_base_ = true;
      });
}

CommitterType snapshot_committer() {
  return describe_committer<SnapshotTask, SnapshotJob>("snapshot",
                                                       {.reader = model::ReaderRule::snapshot,
                                                        .repeatable_commit = true,
                                                        .recovers_tasks = true,
                                                        .obstacle_to_overwrite = no_obstacle});
}

}  // namespace revenant::engine
