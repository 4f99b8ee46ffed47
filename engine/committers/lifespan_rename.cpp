// The `lifespan-rename` committer: the first design for Presto's recoverable grouped execution,
// flaws included. An attempt writes hidden files and itself renames them to names that depend only
// on the stage and the lifespan. All attempts of a unit race for those names, so a zombie can win.

#include <fmt/core.h>

#include "engine/committers/built_in.h"
#include "model/table/reader_rule.h"
#include "sim/storage/paths.h"

namespace revenant::engine {
namespace {

constexpr std::string_view kTemporary = ".tmp.presto.";

bool stages_output(const CommitContext& context) {
  return context.option("write_mode") == "stage-and-move";
}

std::string staging_directory(const CommitContext& context) {
  return "staging/" + context.job_name();
}

std::string write_directory(const CommitContext& context) {
  return stages_output(context) ? staging_directory(context) : context.table();
}

std::string temporary_prefix(const CommitContext& context, const model::AttemptId& attempt) {
  return fmt::format("{}{}-{}-", kTemporary, context.job_name(), to_string(attempt));
}

class RenamingTask final : public TaskCommitter {
 public:
  RenamingTask(CommitContext& context, const model::AttemptId& attempt)
      : context_(context), attempt_(attempt) {}

  sim::Result<std::unique_ptr<sim::FileWriter>> open(std::size_t number) override {
    files_.push_back(fmt::format("{}/{}{}", write_directory(context_),
                                 temporary_prefix(context_, attempt_), number));
    return context_.store().create(files_.back());
  }

  bool needs_commit() override { return !files_.empty(); }

  // A refused rename means that some attempt has won the name, and the design accepts any winner.
  sim::Result<CommitMessage> commit() override {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const std::string shared_name =
          fmt::format("{}/part-{}-{}", write_directory(context_), number(attempt_.unit), i);
      const auto renamed = context_.store().rename(files_[i], shared_name);
      if (!renamed) return sim::fail(renamed.error());
    }
    return CommitMessage{};
  }

  void abort() override { std::ignore = context_.store().remove(files_); }

 private:
  CommitContext& context_;
  model::AttemptId attempt_;
  std::vector<std::string> files_;
};

class RenamingJob final : public JobCommitter {
 public:
  RenamingJob(CommitContext& context, model::JobAttempt /*attempt*/)
      : context_(context),
        store_(context.store()),
        marker_(context.table() + std::string(model::kSuccessMarker)) {}

  sim::Status set_up() override { return store_.make_directories(write_directory(context_)); }

  sim::Status accept(const model::AttemptId& /*attempt*/,
                     const CommitMessage& /*message*/) override {
    return {};
  }

  void abort_task(const model::AttemptId& attempt) override {
    std::ignore = remove_files(write_directory(context_), temporary_prefix(context_, attempt));
  }

  // The marker stands for the table's entry in the metastore.
  sim::Result<Decision> commit() override {
    const sim::Status moved = stages_output(context_) ? move_to_target() : sim::Status{};
    return moved.and_then([&] { return store_.write(marker_, {}); }).map([] {
      return Decision::committed;
    });
  }

  // The table is new, so all that is in it is this job's.
  sim::Result<Decision> abort() override {
    return store_.remove_tree(staging_directory(context_))
        .and_then([&] { return store_.remove_tree(context_.table()); })
        .map([] { return Decision::aborted; });
  }

  sim::Result<Decision> recover() override {
    const auto committed = store_.exists(marker_);
    if (!committed) return sim::fail(committed.error());
    return *committed ? Decision::committed : abort();
  }

  sim::Status janitor(bool job_has_ended) override {
    if (!job_has_ended) return {};
    return store_.remove_tree(staging_directory(context_)).and_then([&] {
      return remove_files(context_.table(), kTemporary);
    });
  }

 private:
  /// One rename of the directory on a filesystem; a copy and a delete of each file on S3.
  sim::Status move_to_target() {
    const std::string staging = staging_directory(context_);
    if (!context_.is_on_s3()) {
      return store_.make_directories(sim::parent_of(context_.table())).and_then([&] {
        return store_.rename_or_find(staging, context_.table());
      });
    }
    const auto paths = store_.list_files(staging);
    if (!paths) return sim::fail(paths.error());
    std::vector<std::string> names;
    for (const std::string& path : *paths) {
      if (model::is_visible(staging, path)) names.emplace_back(sim::name_of(path));
    }
    return context_.in_parallel(names, [&](std::size_t i) {
      return store_.rename_or_find(sim::child_of(staging, names[i]),
                                   sim::child_of(context_.table(), names[i]));
    });
  }

  sim::Status remove_files(const std::string& directory, std::string_view name_prefix) {
    auto paths = store_.list_files(directory);
    if (!paths) return sim::fail(paths.error());
    std::erase_if(*paths, [&](const std::string& path) {
      return !sim::name_of(path).starts_with(name_prefix);
    });
    return store_.remove(std::move(*paths));
  }

  CommitContext& context_;
  sim::FileStore& store_;
  std::string marker_;
};

}  // namespace

CommitterType lifespan_rename_committer() {
  return describe_committer<RenamingTask, RenamingJob>(
      "lifespan-rename", {.stores = {sim::StoreKind::s3, sim::StoreKind::hdfs}},
      {{"write_mode", {"stage-and-move", "direct-to-target"}}});
}

}  // namespace revenant::engine
