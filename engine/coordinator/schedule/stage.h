#pragma once

#include <deque>
#include <set>

#include "engine/coordinator/schedule/lifespan_scheduler.h"
#include "engine/coordinator/schedule/remote_task.h"
#include "engine/coordinator/schedule/split_source.h"
#include "engine/coordinator/schedule/straggler_watch.h"
#include "engine/coordinator/schedule/unit_failures.h"
#include "engine/coordinator/state/job_state.h"
#include "model/protocol/facts.h"

namespace revenant::engine {

/// Runs a fragment in the tasks that its section starts, on fibers of its own: it discovers
/// splits, schedules units, and rewinds those of a task that is dropped.
class Stage final : RemoteTask::Listener, sim::Pinned {
 public:
  /// Must not block.
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void on_task_created(const RemoteTask& task) = 0;
    virtual void on_task_lost(const RemoteTask& task, const Failure& failure) = 0;
    virtual void on_task_dropped(const RemoteTask& task) = 0;
    virtual void on_attempt_given_up(const model::AttemptId& attempt) = 0;
    virtual void on_stage_done(const Stage& stage) = 0;
  };

  /// All must outlive it.
  Stage(sim::Process& process, JobState& job, const Fragment& fragment, PlacementPolicy& placement,
        Owner& owner);

  /// Call `schedule` after these four.
  void start_task(const Node& node, Partition partition, const SharedWiring& wiring);
  /// Kills the tasks on `node`. Their unfinished units wait again.
  void drop_tasks_on(sim::HostId node);
  /// Lets the tasks on `node` finish what they have.
  void spare_tasks_on(sim::HostId node);
  /// Kills every task. If the stage streams, its output goes with them, so every unit waits again.
  void drop_all_tasks();

  void schedule();

  /// Tells every task of one that streams to it.
  void add_source(const SourceAddress& source);

  /// Stops scheduling and polling. If the job has failed, it kills the tasks.
  void stop();

  [[nodiscard]] const Fragment& fragment() const { return fragment_; }
  [[nodiscard]] bool is_done() const { return scheduler_.is_done(); }
  [[nodiscard]] bool has_work_for(Partition partition) const {
    return scheduler_.has_waiting(partition);
  }
  [[nodiscard]] bool has_unfinished_task_on(sim::HostId node) const;
  [[nodiscard]] std::size_t tasks_started() const { return tasks_.size(); }

 private:
  void on_created(RemoteTask& task) override { owner_.on_task_created(task); }
  void on_completed(RemoteTask& task, const Completion& completion) override;
  void on_lost(RemoteTask& task, const Failure& failure) override;

  void discover(std::size_t scan);
  void speculate();
  void start(const Assignment& assignment);
  void give_up(const Assignment& assignment);
  void finish();
  void send_splits(const Assignment& assignment, std::size_t scan);
  /// Returns the attempts that it had not finished.
  std::vector<Assignment> drop(model::TaskNumber task);
  void count_failure(const Assignment& assignment, const Failure& failure);
  void rewind(model::Unit unit);
  void announce_step(model::AttemptStep step, const Assignment& assignment);
  [[nodiscard]] model::AttemptId attempt_id(const Assignment& assignment) const;

  sim::Process& process_;
  JobState& job_;
  const Fragment& fragment_;
  Owner& owner_;
  std::string scope_;
  std::vector<SplitSource> splits_;  ///< For each scan. These and the scheduler count units from 0.
  LifespanScheduler scheduler_;
  UnitFailures failures_;
  std::optional<StragglerWatch> stragglers_;
  bool stopped_ = false;
  sim::Signal changed_;
  std::deque<RemoteTask> tasks_;  ///< By `TaskNumber`, dropped ones included.
  std::set<model::TaskNumber> in_use_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
