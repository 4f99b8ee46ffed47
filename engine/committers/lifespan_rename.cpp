// The `lifespan-rename` committer: the first design for Presto's recoverable grouped execution,
// flaws included. An attempt writes hidden files and itself renames them to names that depend only
// on the stage and the lifespan. All attempts of a unit race for those names, so a zombie can win.

#include <fmt/core.h>

#include "engine/committers/built_in.h"
#include "engine/committers/presto_table.h"
#include "model/table/reader_rule.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

bool stages_output(const CommitContext& context) {
  return context.option("write_mode") == "stage-and-move";
}

std::string write_directory(const CommitContext& context) {
  return stages_output(context) ? staging_directory(context) : context.table();
}

std::string attempt_prefix(const CommitContext& context, const model::AttemptId& attempt) {
  return fmt::format("{}{}-", temporary_prefix(context), to_string(attempt));
}

/// The design's names would collide between two inserts, so there they have the job's, as Presto's
/// do.
std::string final_prefix(const CommitContext& context) {
  return context.table_is_new() ? "part-" : data_prefix(context);
}

/// A filesystem renames only into a directory that exists.
sim::Status make_partition(CommitContext& context, const std::string& root,
                           const std::string& path) {
  const std::string directory = sim::parent_of(path);
  return directory == root ? sim::Status{} : context.store().make_directories(directory);
}

class RenamingTask final : public TaskCommitter {
 public:
  RenamingTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context), attempt_(attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    const std::string directory = write_directory(context_);
    shared_names_.push_back(
        file.path(directory, final_prefix(context_) + std::to_string(number(attempt_.unit))));
    files_.push_back(
        fmt::format("{}/{}{}", directory, attempt_prefix(context_, attempt_), file.number));
    return context_.store().create(files_.back());
  }

  sim::Result<bool> needs_commit() override { return !files_.empty(); }

  // A refused rename means that some attempt has won the name, and the design accepts any winner.
  sim::Result<CommitMessage> commit() override {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const auto renamed =
          make_partition(context_, write_directory(context_), shared_names_[i]).and_then([&] {
            return rename_file(context_, files_[i], shared_names_[i]);
          });
      if (!renamed) return sim::fail(renamed.error());
    }
    return CommitMessage{};
  }

  void abort() override { std::ignore = context_.store().remove(files_); }

 private:
  CommitContext& context_;
  model::AttemptId attempt_;
  std::vector<std::string> files_;
  std::vector<std::string> shared_names_;
};

class RenamingJob final : public JobCommitter {
 public:
  RenamingJob(CommitContext& context, model::JobAttempt /*attempt*/)
      : context_(context), store_(context.store()), marker_(metastore_entry(context)) {}

  sim::Status set_up() override { return store_.make_directories(write_directory(context_)); }

  sim::Status accept(const model::AttemptId& /*attempt*/,
                     const CommitMessage& /*message*/) override {
    return {};
  }

  void abort_task(const model::AttemptId& attempt) override {
    std::ignore =
        remove_files(store_, write_directory(context_), attempt_prefix(context_, attempt));
  }

  sim::Result<Decision> commit() override {
    const sim::Status moved = stages_output(context_) ? move_to_target() : sim::Status{};
    return moved.and_then([&] { return store_.write(marker_, {}); }).map([] {
      return Decision::committed;
    });
  }

  // All that is in a new table is this job's.
  sim::Result<Decision> abort() override {
    return store_.remove_tree(staging_directory(context_))
        .and_then([&] {
          return context_.table_is_new()
                     ? store_.remove_tree(context_.table())
                     : remove_files(store_, context_.table(), final_prefix(context_));
        })
        .map([] { return Decision::aborted; });
  }

  sim::Result<Decision> recover() override {
    const auto committed = store_.exists(marker_);
    if (!committed) return sim::fail(committed.error());
    return *committed ? Decision::committed : abort();
  }

  sim::Status janitor(bool job_has_ended) override {
    return job_has_ended ? remove_temporary_files(context_) : sim::Status{};
  }

 private:
  /// One rename of the directory for a new table on a filesystem; otherwise a move of each file.
  sim::Status move_to_target() {
    const std::string staging = staging_directory(context_);
    if (!context_.is_on_s3() && context_.table_is_new()) return rename_to_table(context_, staging);
    const auto paths = store_.list_files(staging);
    if (!paths) return sim::fail(paths.error());
    std::vector<std::string> names;
    for (const std::string& path : *paths) {
      if (model::is_visible(staging, path)) names.push_back(path.substr(staging.size() + 1));
    }
    return move_to_table(context_, staging, names);
  }

  CommitContext& context_;
  sim::FileStore& store_;
  std::string marker_;
};

}  // namespace

CommitterType lifespan_rename_committer() {
  return describe_committer<RenamingTask, RenamingJob>(
      "lifespan-rename", {}, {{"write_mode", {"stage-and-move", "direct-to-target"}}});
}

}  // namespace revenant::engine
