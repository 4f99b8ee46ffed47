#include "engine/committers/fenced.h"

#include <fmt/core.h>

#include "engine/commit/exclusive_create.h"
#include "engine/commit/sweep.h"
#include "engine/committers/built_in.h"
#include "model/table/reader_rule.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {

// Rule 6 is in `open_pending` and `create_fresh_file`: a late create must truncate nothing.
sim::Result<std::unique_ptr<sim::FileWriter>> FencedTask::open(const OutputFile& file) {
  std::string path = file.path(context.table(), data_prefix(context) + to_string(attempt));
  return open_pending(context.store(), std::move(path), temporary_folder(context), files);
}

FencedJob::FencedJob(CommitContext& its_context, model::JobAttempt attempt)
    : context(its_context),
      record_path(fmt::format("{}{}{}", context.table(), model::kRecordFolder, context.job_name())),
      aside_(fmt::format("{}/decision-{}", temporary_folder(context), number(attempt))) {}

// The marker shows that the job is not swept yet, and that the table can be written at all.
sim::Status FencedJob::set_up() {
  const std::string marker = temporary_folder(context) + "/started";
  if (context.is_on_s3()) return context.store().write(marker, {});
  return create_fresh_file(context.store(), marker).and_then([](const FreshFile& file) {
    return file.writer->close();
  });
}

sim::Status FencedJob::accept(const model::AttemptId& /*attempt*/, const CommitMessage& message) {
  accepted += message;
  return {};
}

void FencedJob::reject(const model::AttemptId& /*attempt*/, const CommitMessage& message) {
  if (const auto files = decode_pending(message)) discard(context.store(), *files);
}

// Rule 1: the job has one record, created only if absent. It says commit, with the files, or abort.
sim::Result<Decision> FencedJob::commit() {
  return files_to_replace().and_then([&](const std::vector<std::string>& old) {
    return propose(std::string(kCommit) + accepted + encode_replaced(old));
  });
}
sim::Result<Decision> FencedJob::abort() { return propose(std::string(kAbort)); }

bool FencedJob::create(const sim::Bytes& proposal) {
  return create_record(context.record_store(), record_path, proposal, aside_);
}

// Rule 2: the first record wins, whoever wrote it. After a refusal it may still be our own.
sim::Result<Decision> FencedJob::propose(std::string proposal) {
  const sim::Bytes own(std::move(proposal));
  return create(own) ? carry_out(own.view()) : follow_winner();
}

sim::Result<Decision> FencedJob::follow_winner() {
  return read_winner(context.record_store(), record_path).and_then([&](const sim::Bytes& record) {
    return carry_out(record.view());
  });
}

// Rule 3: whoever reads "commit" publishes exactly the files that the record names.
sim::Result<Decision> FencedJob::obey(std::string_view record) {
  if (record == kAbort) return Decision::aborted;
  return files_in(record)
      .and_then([&](const auto& files) { return publish_unless_replaced(files); })
      .and_then([&] { return remove_replaced(replaced_in(record)); })
      .map([] { return Decision::committed; });
}

// Rule 4: a successor tries to write "abort", and obeys the record.
sim::Result<Decision> FencedJob::recover() { return abort(); }

// Rule 5: the sweep comes after the decision and after publishing. It spares the record: without
// that, a late create could revive the job.
sim::Result<Decision> FencedJob::carry_out(std::string_view record) {
  auto decision = obey(record);
  if (decision) std::ignore = sweep();  // What it misses is invisible, and the janitor's.
  return decision;
}

sim::Status FencedJob::janitor(bool /*job_has_ended*/) {
  const auto record = context.record_store().read(record_path);
  if (!record) return sim::status_of(sim::found(record));  // Undecided: nothing may be swept.
  const auto decision = obey(record->view());
  return decision ? sweep() : sim::status_of(decision);
}

sim::Status FencedJob::sweep() {
  const std::string folder = temporary_folder(context);
  return abort_data_uploads(context)
      .and_then([&] { return context.store().remove_tree(folder); })
      .and_then([&] {
        return context.is_eventually_consistent() ? context.record_store().remove_tree(folder)
                                                  : sim::Status{};
      });
}

// Where listings are true, they show all that was published.
sim::Result<std::vector<RecordedFile>> FencedJob::recorded_files() {
  return context.is_eventually_consistent() ? read_records() : std::vector<RecordedFile>{};
}

sim::Result<std::vector<RecordedFile>> FencedJob::read_records() {
  std::vector<RecordedFile> named;
  const auto records = context.record_store().list_files(sim::parent_of(record_path));
  if (!records) return sim::fail(records.error());
  for (const std::string& path : *records) {
    const auto files = read_files_of(path);
    if (!files) return sim::fail(files.error());
    named.insert(named.end(), files->begin(), files->end());
  }
  return named;
}

sim::Result<std::vector<RecordedFile>> FencedJob::read_files_of(const std::string& record) {
  return context.record_store().read(record).and_then([](const sim::Bytes& text) {
    return files_in(text.view()).map([&](const std::vector<PendingFile>& added) {
      std::vector<RecordedFile> files;
      for (std::string& path : replaced_in(text.view()))
        files.push_back({std::move(path), {}, true});
      for (const PendingFile& file : added) files.push_back({file.path});
      return files;
    });
  });
}

sim::Result<std::vector<PendingFile>> FencedJob::files_in(std::string_view record) {
  if (record == kAbort) return {};
  if (!record.starts_with(kCommit)) return sim::fail(sim::Error::corrupt);
  const std::size_t end = record.find('\n' + std::string(kReplaces));
  return decode_pending(
      record.substr(0, end == std::string_view::npos ? end : end + 1).substr(kCommit.size()));
}

CommitterType fenced_committer() {
  return describe_committer<FencedTask, FencedJob>("fenced",
                                                   {.repeatable_commit = true,
                                                    .recovers_tasks = true,
                                                    .names_files_in_records = true,
                                                    .obstacle_to_overwrite = no_obstacle});
}

}  // namespace revenant::engine
