#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/commit/context.h"
#include "engine/config/policy.h"
#include "model/protocol/ids.h"
#include "model/table/reader_rule.h"

/// The interface of every commit protocol. Its two halves are made anew for each actor and share
/// only the commit message. Any call may block, and its host may crash or pause inside it.
namespace revenant::engine {

/// What an attempt tells the coordinator about its output. Only the committer understands it.
using CommitMessage = std::string;

/// What the table's layout asks of a file's final name. The rest of it is the committer's.
struct OutputFile {
  std::size_t number = 0;   ///< Counts the attempt's files from 0.
  std::string partition{};  ///< Its directory within the table: "day=2024-01-31/", or empty.
  std::string suffix{};     ///< How the name must end: "-bucket-3", or empty.

  [[nodiscard]] std::string path(const std::string& table, std::string_view stem) const {
    return table + '/' + partition + std::string(stem) + '-' + std::to_string(number) + suffix;
  }
};

/// The half that an attempt runs, on its worker.
class TaskCommitter {
 public:
  virtual ~TaskCommitter() = default;

  [[nodiscard]] virtual sim::Status set_up() { return {}; }

  /// Starts the attempt's next file. Several can be open at a time.
  [[nodiscard]] virtual sim::Result<std::unique_ptr<sim::FileWriter>> open(
      const OutputFile& file) = 0;

  /// If false, `commit` is skipped and the attempt reports an empty message.
  [[nodiscard]] virtual sim::Result<bool> needs_commit() = 0;

  /// Called once, after the last file is closed and with the permission that the policy asks for.
  /// The message may never reach the coordinator.
  [[nodiscard]] virtual sim::Result<CommitMessage> commit() = 0;

  /// Discards what it can. Never called once `commit` has succeeded, since the attempt may have
  /// been accepted by then.
  virtual void abort() = 0;
};

enum class Decision : std::uint8_t { committed, aborted, in_doubt };

struct RecordedFile {
  std::string path;
  std::optional<std::size_t> size{};
  bool is_replaced = false;  ///< It is no part of the table, even if a listing shows it.
};

/// The half that a coordinator or the janitor runs. An older coordinator of the same job may still
/// be running. A `Decision` is reported to the user as final; after a transient error the
/// coordinator calls again, as `CommitterTraits` says.
class JobCommitter {
 public:
  virtual ~JobCommitter() = default;

  [[nodiscard]] virtual sim::Status set_up() = 0;

  /// The attempt's output is its unit's. Called at most once for a unit.
  [[nodiscard]] virtual sim::Status accept(const model::AttemptId& attempt,
                                           const CommitMessage& message) = 0;

  /// The attempt reported after another was accepted, or after it was given up.
  virtual void reject(const model::AttemptId& /*attempt*/, const CommitMessage& /*message*/) {}

  /// The attempt was lost without reporting, and may still be running. The policy says whether and
  /// when this is called; it can be during another call.
  virtual void abort_task(const model::AttemptId& /*attempt*/) {}

  /// In place of `accept`, for an attempt that the coordinator before this one accepted. If it
  /// fails, the unit runs again.
  [[nodiscard]] virtual sim::Status recover_task(const model::AttemptId& attempt,
                                                 const CommitMessage& message) {
    return accept(attempt, message);
  }

  /// Called once every unit has an accepted attempt.
  [[nodiscard]] virtual sim::Result<Decision> commit() = 0;

  [[nodiscard]] virtual sim::Result<Decision> abort() = 0;

  /// Settles a job of which this half may know nothing: its coordinator is gone, or its commit
  /// broke.
  [[nodiscard]] virtual sim::Result<Decision> recover() = 0;

  /// Removes what the job has left behind. Unless `job_has_ended`, the job may be at any step, and
  /// must not come to harm. It may run while zombies do, and runs again after them.
  [[nodiscard]] virtual sim::Status janitor(bool job_has_ended) = 0;

  /// For a scan of the table: what the records of its committed jobs name. Under the snapshot rule
  /// that is the table; otherwise it is read beside what a listing shows.
  [[nodiscard]] virtual sim::Result<std::vector<RecordedFile>> recorded_files() { return {}; }
};

/// What a job deletes on purpose if the committer's option `conflict` is "replace".
enum class Replaces : std::uint8_t { nothing, table, partitions };

/// How a scenario asks a committer to overwrite.
struct OverwriteUse {
  bool is_dynamic = false;
  bool reads_target = false;
  CommitPolicy policy = CommitPolicy::presto;
};

/// Gives the reason why a committer cannot do that, or nothing.
using OverwriteObstacle = std::function<std::string(const OverwriteUse&)>;

[[nodiscard]] inline std::string no_obstacle(const OverwriteUse& /*use*/) { return {}; }

/// For a committer that has no overwrite at all.
[[nodiscard]] inline OverwriteObstacle never_overwrites(std::string reason) {
  return [reason = std::move(reason)](const OverwriteUse& /*use*/) { return reason; };
}

struct CommitterTraits {
  std::string needs_s3_because{};  ///< Empty if it can write to every store.
  model::ReaderRule reader = model::ReaderRule::directory;
  CommitPolicy usual_policy = CommitPolicy::presto;
  Replaces replaces = Replaces::nothing;
  bool uses_local_disk = false;    ///< If so, the swarm fills disks up.
  bool repeatable_commit = false;  ///< After a failed `commit`: repeat it, and do not `recover`.
  bool recovers_tasks = false;     ///< Whether `recover_task` may be called.
  bool names_files_in_records = false;  ///< Whether it has `recorded_files` for a directory table.
  bool has_janitor = true;              ///< If not, nothing of its own runs once a job has ended.
  /// Why the real system refuses it on S3, where the model runs it all the same; or empty.
  std::string refused_on_s3_because{};
  OverwriteObstacle obstacle_to_overwrite = never_overwrites("it only adds files");

  [[nodiscard]] bool can_write_to(sim::StoreKind store) const {
    return is_s3(store) || needs_s3_because.empty();
  }
};

struct CommitterOption {
  std::string name;
  std::vector<std::string> values;  ///< The first is the default.
};

/// A commit protocol. The context outlives the halves.
struct CommitterType {
  std::string name;
  CommitterTraits traits;
  std::vector<CommitterOption> options;
  std::function<std::unique_ptr<TaskCommitter>(CommitContext&, const model::AttemptId&)> make_task;
  std::function<std::unique_ptr<JobCommitter>(CommitContext&, model::JobAttempt)> make_job;
  sim::Catalog<sim::Probe> probes{};  ///< Those that only it can hit.
};

/// The committers that scenarios may name. The first is the default.
using Committers = std::vector<CommitterType>;

/// Describes the protocol whose halves are `Task` and `Job`.
template <class Task, class Job>
[[nodiscard]] CommitterType describe_committer(std::string name, CommitterTraits traits,
                                               std::vector<CommitterOption> options = {}) {
  return {std::move(name), std::move(traits), std::move(options),
          [](CommitContext& context, const model::AttemptId& attempt) {
            return std::make_unique<Task>(context, attempt);
          },
          [](CommitContext& context, model::JobAttempt attempt) {
            return std::make_unique<Job>(context, attempt);
          }};
}

}  // namespace revenant::engine
