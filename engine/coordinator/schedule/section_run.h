#pragma once

#include <map>
#include <vector>

#include "engine/coordinator/schedule/stage.h"
#include "engine/coordinator/schedule/worker_pool.h"

namespace revenant::engine {

/// Runs the stages of one section together, and answers a lost worker as the plan says: with other
/// tasks for its lifespans, by starting over, or by failing the job.
class SectionRun final : Stage::Owner, WorkerPool::Listener, sim::Pinned {
 public:
  /// All must outlive it.
  SectionRun(sim::Process& process, JobState& job, const Section& section, WorkerPool& workers,
             PlacementPolicy& placement);

  /// Blocks until `committer` has accepted an attempt of each unit that writes, and returns their
  /// statistics. It returns none if the job has failed.
  [[nodiscard]] std::optional<model::Statistics> run(JobCommitter& committer);

 private:
  void on_task_created(const RemoteTask& task) override;
  void on_task_lost(const RemoteTask& task, const Failure& failure) override;
  void on_task_dropped(const RemoteTask& task) override;
  void on_attempt_given_up(const model::AttemptId& attempt) override;
  void on_stage_done(const Stage& stage) override;
  void on_node_lost(sim::HostId node) override;
  void on_node_joined(const Node& node) override;
  void on_node_leaving(sim::HostId node) override;

  void start_tasks();
  void announce_step(model::SectionFact::Step step);
  template <class Message>
  void tell_table_finish(const std::string& label, Message message, sim::Duration after = {});
  [[nodiscard]] Stage& writer() { return stages_.at(section_.id()); }
  [[nodiscard]] bool is_over() { return stopped_ || job_.failure || writer().is_done(); }

  sim::Process& process_;
  JobState& job_;
  const Section& section_;
  WorkerPool& workers_;
  std::string scope_;
  JobCommitter* committer_ = nullptr;
  std::vector<model::AttemptId> unaborted_;  ///< Given up, for Presto's policy to abort at the end.
  SharedWiring wiring_;                      ///< Null while it waits for a worker to start on.
  bool stopped_ = false;
  sim::Signal changed_;
  std::map<model::StageId, Stage> stages_;
  sim::FiberGroup fibers_{process_};
  sim::FiberGroup aborts_{process_};
};

}  // namespace revenant::engine
