// S3A's magic committer, flaws included. A file that is written under the magic directory becomes
// a pending upload to its final key, and a note of that. Task commit lists the notes and puts them
// into one pending set, over any other attempt's. Job commit lists and completes those.

#include <fmt/format.h>

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/s3a_job.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kNoteSuffix = ".pending";
constexpr std::string_view kSetSuffix = ".pendingset";

std::string magic_root(const CommitContext& context) {
  return fmt::format("{}/__magic_job-{}", context.table(), context.job_name());
}

std::string magic_job(const CommitContext& context, model::JobAttempt attempt) {
  return fmt::format("{}/{:02}", magic_root(context), number(attempt));
}

std::string magic_base(const CommitContext& context, const model::AttemptId& attempt) {
  return fmt::format("{}/tasks/{}/__base", magic_job(context, attempt.job_attempt),
                     attempt_name(context, attempt));
}

sim::Result<std::vector<PendingFile>> load_notes(CommitContext& context, const std::string& base) {
  HadoopFilesystem bucket(context.store());
  return bucket.list_files(base).and_then([&](std::vector<std::string> paths) {
    std::erase_if(paths, [](const std::string& path) { return !path.ends_with(kNoteSuffix); });
    return load_pending_sets(context, bucket, paths);
  });
}

void abort_magic_attempt(CommitContext& context, const model::AttemptId& attempt) {
  const std::string base = magic_base(context, attempt);
  if (const auto files = load_notes(context, base)) discard(context.store(), *files);
  std::ignore = HadoopFilesystem(context.store()).remove(base);
}

/// Leaves an empty marker where the engine believes the file to be, and the note beside it.
class MagicFile final : public sim::FileWriter {
 public:
  MagicFile(sim::FileStore& store, const std::string& path, std::string marker)
      : bucket_(store),
        marker_(std::move(marker)),
        upload_(open_pending(store, path, "", closed_).value()) {}

  sim::Status write(const sim::Bytes& bytes) override { return upload_->write(bytes); }

  sim::Status close() override {
    return upload_->close().and_then([&] { return bucket_.write(marker_, ""); }).and_then([&] {
      return bucket_.write(marker_ + std::string(kNoteSuffix), encode_pending_set(closed_));
    });
  }

 private:
  HadoopFilesystem bucket_;
  std::string marker_;
  std::vector<PendingFile> closed_;
  std::unique_ptr<sim::FileWriter> upload_;
};

class MagicTask final : public HadoopTask {
 public:
  using HadoopTask::HadoopTask;

  sim::Status set_up() override { return destination.make_directories(base_); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    return std::make_unique<MagicFile>(context.store(), path_of(file, context.table()),
                                       path_of(file, base_));
  }

  sim::Result<bool> needs_commit() override { return true; }
  void abort() override { abort_magic_attempt(context, attempt); }

 private:
  sim::Status commit_task() override {
    const auto files = load_notes(context, base_);
    if (!files) return sim::fail(files.error());
    sim::Status saved =
        destination.write(fmt::format("{}/{}{}", magic_job(context, attempt.job_attempt),
                                      task_name(context, attempt.unit), kSetSuffix),
                          encode_pending_set(*files));
    if (!saved) discard(context.store(), *files);
    std::ignore = destination.remove(base_);
    return saved;
  }

  std::string base_ = magic_base(context, attempt);
};

class MagicJob final : public S3aJob {
 public:
  using S3aJob::S3aJob;

  sim::Status set_up() override {
    return destination.make_directories(magic_job(context, job_attempt));
  }

  void abort_task(const model::AttemptId& attempt) override {
    abort_magic_attempt(context, attempt);
  }

 private:
  sim::Result<std::vector<PendingFile>> load_uploads() override {
    return destination.list(magic_job(context, job_attempt)).and_then([&](const auto& entries) {
      return load_pending_sets(context, destination, paths_ending_in(kSetSuffix, entries));
    });
  }

  sim::Status abort_job() override { return clean_up(); }
  sim::Status remove_leftovers() override { return destination.remove(magic_root(context)); }
};

}  // namespace

CommitterType magic_committer() {
  return describe_committer<MagicTask, MagicJob>(
      "magic",
      {.needs_s3_because = std::string(kNeedsUploads), .usual_policy = CommitPolicy::spark},
      {names_option(), upload_sweep_option()});
}

}  // namespace revenant::engine
