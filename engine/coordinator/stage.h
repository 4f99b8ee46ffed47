#pragma once

#include <deque>
#include <vector>

#include "engine/coordinator/job_state.h"
#include "engine/coordinator/lifespan_scheduler.h"
#include "engine/coordinator/remote_task.h"
#include "engine/coordinator/split_source.h"
#include "model/protocol/facts.h"

namespace revenant::engine {

/// Runs a fragment on the workers, on fibers of its own: discovers splits, schedules lifespans,
/// and recovers from lost tasks. It fails the job if it cannot. Its output goes to the job's
/// exchange, which ends once every lifespan is complete.
class Stage final : RemoteTask::Listener, sim::Pinned {
 public:
  /// `placement` must outlive it.
  Stage(sim::Process& process, JobState& job, PlacementPolicy& placement);

  /// Stops scheduling and polling. If the job has failed, it kills the tasks.
  void stop();

  /// The attempts that were running on a task when it was lost.
  [[nodiscard]] const std::vector<model::AttemptId>& lost_attempts() const {
    return lost_attempts_;
  }

 private:
  void on_created(RemoteTask& task) override;
  void on_completed(RemoteTask& task, const model::AttemptId& attempt) override;
  void on_lost(RemoteTask& task, const Failure& failure) override;

  void discover_splits();
  void start_task(model::WorkerIndex worker);
  void schedule();
  void send_splits(const Assignment& assignment);
  void recover_from(const RemoteTask& task, const Failure& failure,
                    const std::vector<Assignment>& unfinished);
  void await_rejoin(model::WorkerIndex worker);
  void await_any_worker();
  void announce_step(model::AttemptStep step, const Assignment& assignment);
  [[nodiscard]] model::AttemptId attempt_id(const Assignment& assignment) const;
  [[nodiscard]] bool is_over() const { return stopped_ || job_.failure || scheduler_.is_done(); }
  void spawn(const std::string& label, std::function<void()> body);

  template <class Message>
  void tell_consumer(const std::string& label, Message message, sim::Duration after = {});

  sim::Process& process_;
  JobState& job_;
  const Fragment& fragment_;
  SplitSource splits_;
  LifespanScheduler scheduler_;
  std::int64_t tasks_lost_ = 0;
  std::vector<model::AttemptId> lost_attempts_;
  bool stopped_ = false;
  sim::Signal changed_;
  std::deque<RemoteTask> tasks_;  ///< By `TaskNumber`, lost ones included.
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
