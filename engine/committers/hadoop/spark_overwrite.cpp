// Spark's `InsertIntoHadoopFsRelationCommand` and `HadoopMapReduceCommitProtocol`, flaws included.
// A static overwrite deletes its target before the job is set up. A dynamic one lets Hadoop's
// committer commit into a staging directory, and then deletes and renames each partition. Nothing
// brings old files back.

#include "engine/committers/hadoop/spark_overwrite.h"

#include <sstream>

#include "engine/commit/overwrite.h"
#include "engine/committers/hadoop/filesystem.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

/// What Hadoop's committer is told of the job.
struct HadoopsView : sim::Pinned {
  explicit HadoopsView(CommitContext& outer)
      : staging(outer.table() + "/.spark-staging-" + outer.job_name()),
        target(outer.target()),
        context(outer.process(), target) {
    if (outer.overwrite().value().is_dynamic) target.directory = staging;
  }

  std::string staging;
  WriteTarget target;
  CommitContext context;
};

/// In a dynamic overwrite, its message has a line for each partition that it has written to.
class OverwriteTask final : public TaskCommitter {
 public:
  OverwriteTask(const CommitterType& hadoop, CommitContext& context,
                const model::AttemptId& attempt)
      : view_(context), task_(hadoop.make_task(view_.context, attempt)) {}

  sim::Status set_up() override { return task_->set_up(); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) override {
    has_files_ = true;
    if (view_.target.overwrite.value().is_dynamic)
      partitions_ += sim::parent_of(file.partition) + '\n';
    return task_->open(file);
  }

  // Spark reports the partitions even if Hadoop's committer finds nothing to commit.
  sim::Result<bool> needs_commit() override {
    return task_->needs_commit().map([&](bool is_needed) {
      has_output_ = is_needed;
      return is_needed || has_files_;
    });
  }

  sim::Result<CommitMessage> commit() override {
    if (!has_output_) return partitions_;
    // Spark aborts a task whose commit fails here, and again where it catches the error.
    return task_->commit()
        .map([&](const CommitMessage& /*empty*/) { return partitions_; })
        .or_else([&](sim::Error /*error*/) { abort(); });
  }

  void abort() override { task_->abort(); }

 private:
  HadoopsView view_;
  std::unique_ptr<TaskCommitter> task_;
  std::string partitions_;
  bool has_files_ = false;
  bool has_output_ = false;
};

class OverwriteJob final : public JobCommitter {
 public:
  OverwriteJob(const CommitterType& hadoop, CommitContext& context, model::JobAttempt attempt)
      : context_(context),
        view_(context),
        job_(hadoop.make_job(view_.context, attempt)),
        files_(context.store()) {}

  sim::Status set_up() override {
    const model::Overwrite& overwrite = context_.overwrite().value();
    return files_.exists(context_.table())
        .and_then([&](bool is_there) {
          return is_there && !overwrite.is_dynamic
                     ? files_.clear(overwrite.directory_in(context_.table()))
                     : sim::Status{};
        })
        .and_then([&] { return job_->set_up(); })
        .map([&] { is_set_up_ = true; });
  }

  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    std::istringstream lines(message);
    for (std::string partition; std::getline(lines, partition);)
      partitions_.emplace(attempt.unit, partition);
    return job_->accept(attempt, {});
  }

  void abort_task(const model::AttemptId& attempt) override { job_->abort_task(attempt); }

  // Only Hadoop's part is ever repeated.
  sim::Result<Decision> commit() override {
    if (outcome_ == Decision::in_doubt) return recover();
    if (outcome_) return *outcome_;
    has_begun_commit_ = true;
    if (auto decision = job_->commit(); decision != Decision::committed) return decision;
    outcome_ = Decision::in_doubt;
    const sim::Status moved =
        move_partitions().and_then([&] { return files_.remove(view_.staging); });
    if (!moved) return sim::fail(moved.error());
    return *(outcome_ = Decision::committed);
  }

  // Spark aborts no job that it has failed to set up.
  sim::Result<Decision> abort() override {
    if (!is_set_up_) return Decision::aborted;
    auto decision = job_->abort();
    std::ignore = files_.remove(view_.staging);
    return decision;
  }

  sim::Result<Decision> recover() override {
    auto decision = job_->recover();
    if (has_begun_commit_) std::ignore = files_.remove(view_.staging);
    return decision;
  }

  sim::Status janitor(bool job_has_ended) override {
    return job_->janitor(job_has_ended).and_then([&] {
      return job_has_ended ? context_.store().remove_tree(view_.staging) : sim::Status{};
    });
  }

 private:
  /// Spark looks only if its delete has found nothing, which not every store tells.
  sim::Status make_parent_of(const std::string& target, std::optional<bool> was_there) {
    const std::string parent = sim::parent_of(target);
    if (was_there.value_or(parent == context_.table())) return {};
    return files_.exists(parent).and_then(
        [&](bool is_there) { return is_there ? sim::Status{} : files_.make_directories(parent); });
  }

  /// In the order of their tasks, which is Spark's for up to four partitions.
  sim::Status move_partitions() {
    Directories done;
    for (const auto& entry : partitions_) {
      const std::string& partition = entry.second;
      if (!done.insert(partition).second) continue;
      const std::string target = sim::child_of(context_.table(), partition);
      const sim::Status moved =
          files_.remove_and_ask(target)
              .and_then(
                  [&](std::optional<bool> was_there) { return make_parent_of(target, was_there); })
              .and_then(
                  [&] { return files_.rename(sim::child_of(view_.staging, partition), target); });
      if (!moved) return moved;
    }
    return {};
  }

  CommitContext& context_;
  HadoopsView view_;
  std::unique_ptr<JobCommitter> job_;
  HadoopFilesystem files_;
  std::set<std::pair<model::Unit, std::string>> partitions_;
  bool is_set_up_ = false;
  bool has_begun_commit_ = false;
  std::optional<Decision> outcome_;
};

}  // namespace

std::string obstacle_to_spark_overwrite(const OverwriteUse& use,
                                        const std::string& no_dynamic_because) {
  if (use.policy == CommitPolicy::mapreduce)
    return "it overwrites only by Spark's protocol, which has no place under the policy mapreduce";
  if (use.is_dynamic)
    return no_dynamic_because.empty() ? "" : "it has no dynamic overwrite: " + no_dynamic_because;
  return use.reads_target ? "Spark deletes the target of a static overwrite first, and says "
                            "\"Can't overwrite the target that is also being read from\""
                          : "";
}

CommitterType with_spark_overwrite(CommitterType hadoop, std::string no_dynamic_because) {
  CommitterType type = hadoop;
  const auto inner = std::make_shared<const CommitterType>(std::move(hadoop));
  type.traits.obstacle_to_overwrite = [reason =
                                           std::move(no_dynamic_because)](const OverwriteUse& use) {
    return obstacle_to_spark_overwrite(use, reason);
  };
  type.make_task = [inner](CommitContext& context,
                           const model::AttemptId& attempt) -> std::unique_ptr<TaskCommitter> {
    if (!context.overwrite()) return inner->make_task(context, attempt);
    return std::make_unique<OverwriteTask>(*inner, context, attempt);
  };
  type.make_job = [inner](CommitContext& context,
                          model::JobAttempt attempt) -> std::unique_ptr<JobCommitter> {
    if (!context.overwrite()) return inner->make_job(context, attempt);
    return std::make_unique<OverwriteJob>(*inner, context, attempt);
  };
  return type;
}

}  // namespace revenant::engine
