#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <revenant/actor.h>
#include <revenant/job.h>

namespace revenant {

/// What a job replaces in its table. Once it has succeeded those files must be gone, and if it does
/// not succeed they must all be there.
struct Overwrite {
  /// If so, the files of each partition that gets a new one. If not, all under `partition`.
  bool is_dynamic = false;
  std::string partition;  ///< A directory within the table: "day=2024-01-31/", or empty.
};

/// What a committer is told about the write that it works for.
class CommitContext : public Actor {
 public:
  /// The table's directory. Readers see each file under it, unless a part of its path there starts
  /// with "_" or ".". Only `_SUCCESS` and files in `_commits/` may stay hidden there for good.
  [[nodiscard]] virtual const std::string& table() const = 0;

  /// Unique among the writes of a run, and fit for a file name: "job1".
  [[nodiscard]] virtual const std::string& job() const = 0;

  /// None if the job only adds files, which is always so unless the committer `overwrites`.
  [[nodiscard]] virtual std::optional<Overwrite> overwrite() const = 0;

  /// The cluster's own HDFS, which every run has.
  [[nodiscard]] virtual Store& cluster_filesystem() = 0;

  /// The scenario's value for an option that the committer declares.
  [[nodiscard]] virtual const std::string& option(std::string_view name) const = 0;
};

struct OutputFile {
  std::size_t number = 0;  ///< Counts the attempt's files from 0.
  std::string partition;   ///< Its directory within the table: "day=2024-01-31/", or empty.
  std::string suffix;      ///< How its final name must end: "-bucket-3", or empty.
  std::string content;

  /// A final path that keeps to those rules.
  [[nodiscard]] std::string path(const std::string& table, const std::string& stem) const {
    return table + '/' + partition + stem + '-' + std::to_string(number) + suffix;
  }
};

/// The half of a committer that one attempt runs. Its host can crash or pause in any call.
class TaskCommitter {
 public:
  virtual ~TaskCommitter() = default;

  [[nodiscard]] virtual Status set_up() { return {}; }
  /// Bytes stay an attempt's through copy, rename and the completion of an upload. A whole file
  /// that a coordinator reads and writes anew is that attempt's too.
  [[nodiscard]] virtual Status write(const OutputFile& file) = 0;

  /// Called once after the last file, if there was any. The message is all that the job's half
  /// learns, and may never reach it.
  [[nodiscard]] virtual Result<std::string> commit() = 0;

  /// Never called once `commit` has succeeded.
  virtual void abort() {}
};

/// The half that a coordinator or the janitor runs, made anew for each. An older coordinator of the
/// job may still be running. After `timed_out` or `unavailable`, `abort` and `recover` are called
/// again.
class JobCommitter {
 public:
  virtual ~JobCommitter() = default;

  [[nodiscard]] virtual Status set_up() { return {}; }

  /// The attempt's output is its unit's. The message is empty if it wrote no file.
  [[nodiscard]] virtual Status accept(const Attempt& attempt, const std::string& message) = 0;

  /// The attempt reported after another was accepted, or after it was given up.
  virtual void reject(const Attempt& /*attempt*/, const std::string& /*message*/) {}

  /// The attempt was lost without reporting, and may still be running.
  virtual void abort_task(const Attempt& /*attempt*/) {}

  /// Called once every unit has an accepted attempt.
  [[nodiscard]] virtual Result<Decision> commit() = 0;

  /// Under the policy `mapreduce`, a successor that runs the job again calls it before `set_up` and
  /// ignores the answer, unless the committer `recovers_tasks`.
  [[nodiscard]] virtual Result<Decision> abort() = 0;

  /// Settles a job of which this half may know nothing: its coordinator is gone, or its commit
  /// failed.
  [[nodiscard]] virtual Result<Decision> recover() { return abort(); }

  /// The janitor removes what the job has left behind. Unless `job_has_ended`, the job may be at
  /// any step, and must not come to harm.
  [[nodiscard]] virtual Status clean_up(bool job_has_ended) = 0;
};

struct CommitterTraits {
  bool needs_s3 = false;
  bool uses_local_disk = false;    ///< If so, disks are filled up too.
  bool repeatable_commit = false;  ///< After a failed `commit`: repeat it, and do not `recover`.
  bool recovers_tasks = false;     ///< Whether a successor may `accept` what its predecessor did.
  std::map<std::string, std::vector<std::string>> options{};  ///< The first value is the default.
  std::vector<std::string> probes{};
  bool overwrites = false;  ///< Whether it heeds `CommitContext::overwrite`.
};

struct Committer {
  std::string name;
  CommitterTraits traits;
  std::function<std::unique_ptr<TaskCommitter>(CommitContext&, const Attempt&)> make_task;
  std::function<std::unique_ptr<JobCommitter>(CommitContext&)> make_job;
};

/// The committer whose halves are made as `Task(context, attempt)` and `Job(context)`. The context
/// outlives them.
template <class Task, class Job>
[[nodiscard]] Committer committer(std::string name, CommitterTraits traits = {}) {
  return {std::move(name), std::move(traits),
          [](CommitContext& context, const Attempt& attempt) {
            return std::make_unique<Task>(context, attempt);
          },
          [](CommitContext& context) { return std::make_unique<Job>(context); }};
}

}  // namespace revenant
