// What Presto shipped for recoverable grouped execution, flaws included. An attempt writes hidden
// files and reports them. The coordinator renames those of the first attempt to finish. On a
// filesystem that happens in a staging directory, which job commit moves; on S3, in the table.

#include <fmt/format.h>

#include "engine/commit/file_names.h"
#include "engine/commit/pending_file.h"
#include "engine/committers/built_in.h"
#include "engine/committers/presto_overwrite.h"
#include "engine/committers/presto_table.h"
#include "sim/storage/s3/upload.h"

namespace revenant::engine {
namespace {

std::string presto_directory(const CommitContext& context, model::JobAttempt attempt) {
  return context.is_on_s3() ? context.table()
                            : fmt::format("{}/{}", staging_directory(context), number(attempt));
}

class PrestoTask final : public TaskCommitter {
 public:
  PrestoTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context), attempt_(attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    const std::string directory = presto_directory(context_, attempt_.job_attempt);
    files_.push_back({file.path(directory, data_stem(context_, attempt_)),
                      file.path(directory, temporary_prefix(context_) + to_string(attempt_))});
    return context_.store().create_exclusively(files_.back().hidden_path);
  }

  sim::Result<bool> needs_commit() override { return !files_.empty(); }
  sim::Result<CommitMessage> commit() override { return encode_pending(files_); }
  void abort() override { discard(context_.store(), files_); }

 private:
  CommitContext& context_;
  model::AttemptId attempt_;
  std::vector<PendingFile> files_;
};

class PrestoJob final : public JobCommitter {
 public:
  PrestoJob(CommitContext& context, model::JobAttempt attempt)
      : context_(context),
        store_(context.store()),
        directory_(presto_directory(context, attempt)) {}

  sim::Status set_up() override { return store_.make_directories(directory_); }

  sim::Status accept(const model::AttemptId& /*attempt*/, const CommitMessage& message) override {
    const auto files = decode_pending(message);
    if (!files) return sim::fail(files.error());
    for (const PendingFile& file : *files)
      names_.push_back(file.path.substr(directory_.size() + 1));
    return context_.in_parallel(labels_of(*files), [&](std::size_t i) {
      return rename_file(context_, (*files)[i].hidden_path, (*files)[i].path)
          .and_then([](bool moved) {
            return moved ? sim::Status{} : sim::fail(sim::Error::precondition_failed);
          });
    });
  }

  sim::Result<Decision> commit() override {
    has_begun_commit_ = true;
    return move_output()
        .and_then([&] { return store_.write(metastore_entry(context_), {}); })
        .map([&] {
          swap_.drop_old_directories();
          return Decision::committed;
        });
  }

  // It finds its files by the query's id in their names.
  sim::Result<Decision> abort() override {
    return janitor(true)
        .and_then([&] { return remove_files(store_, context_.table(), data_prefix(context_)); })
        .map([&] {
          swap_.restore_old_directories();
          return Decision::aborted;
        });
  }

  // A coordinator rolls its own broken commit back. Presto has no successor that would.
  sim::Result<Decision> recover() override {
    return has_begun_commit_ ? abort() : Decision::in_doubt;
  }

  sim::Status janitor(bool job_has_ended) override {
    if (!job_has_ended) return {};
    if (!context_.is_on_s3()) return remove_temporary_files(context_);
    return sim::s3::abort_uploads(store_.client(), context_.table() + '/',
                                  temporary_prefix(context_))
        .and_then([&] { return remove_temporary_files(context_); });
  }

 private:
  sim::Status move_output() {
    if (context_.overwrite()) return swap_.swap_in(directory_, names_);
    if (context_.is_on_s3()) return {};
    return context_.table_is_new() ? rename_to_table(context_, directory_)
                                   : move_to_table(context_, directory_, names_);
  }

  CommitContext& context_;
  sim::FileStore& store_;
  PartitionSwap swap_{context_};
  std::string directory_;
  std::vector<std::string> names_;
  bool has_begun_commit_ = false;
};

}  // namespace

CommitterType presto_committer() {
  const auto obstacle = [](const OverwriteUse& use) {
    return use.is_dynamic
               ? ""
               : "Presto replaces only the partitions that get a row; use INSERT INTO, and set "
                 "hive.insert_existing_partitions_behavior to OVERWRITE";
  };
  return describe_committer<PrestoTask, PrestoJob>("presto", {.obstacle_to_overwrite = obstacle},
                                                   {names_option()});
}

}  // namespace revenant::engine
