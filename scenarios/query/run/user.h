#pragma once

#include <functional>
#include <map>
#include <set>

#include "engine/coordinator/job/job_client.h"
#include "scenarios/query/run/clusters.h"
#include "scenarios/query/run/script.h"

namespace revenant::scenarios {

/// What the user of a run did, and was told.
struct Submissions {
  /// What a job's cluster had when it began, and how many nodes were preempted until it ended.
  struct NodeLosses {
    std::size_t nodes = 0;
    std::size_t preempted = 0;
  };

  std::uint32_t begun = 0;  ///< The scenario's first so many jobs.
  std::uint32_t succeeded = 0;
  bool has_second_job = false;
  std::uint64_t node_changes = 0;                    ///< The scenario's first so many.
  std::map<model::JobId, NodeLosses> node_losses{};  ///< Only the jobs that lost some.
};

/// Takes the steps of a script, until it is cancelled or a job fails that later ones need.
class User : sim::Pinned {
 public:
  struct Dependencies {
    const Script& script;
    Clusters& clusters;
    engine::JobClient::Launcher launch;
    std::function<engine::SharedJob(const SharedPlan&)> spec_of;
    std::function<void()> on_progress;  ///< A job has ended, or the janitor is done with one.
    sim::StoreAddress store;
  };

  User(sim::Process& process, Dependencies dependencies);

  void run_jobs();

  /// The janitor's last pass, over every job that began.
  void tidy_up();

  /// These do not block, and may be called from outside the host.
  void cancel();
  [[nodiscard]] bool can_add_job() const {
    return is_in_first_step_ && !submissions_.has_second_job;
  }

  /// The script's second job runs beside the first step, which waits for it. Its end does not
  /// matter to later ones.
  void add_second_job();

  [[nodiscard]] const Submissions& submissions() const { return submissions_; }

 private:
  void inflict(const Damage& damage);
  void check_health(ClusterId cluster);
  void run_step(const Step& step);
  model::JobEnded::Ending run(const Order& order);

  sim::Process& process_;
  Dependencies dependencies_;
  engine::JobClient client_;
  std::map<model::JobId, engine::SharedJob> begun_;
  std::set<model::JobId> in_doubt_;  ///< Their coordinators may still be committing.
  std::set<ClusterId>
      troubled_;  ///< A job of theirs has failed, or has outlasted the failure time-out.
  bool is_in_first_step_ = true;
  bool has_cancelled_ = false;
  bool gives_up_ = false;
  sim::Signal changed_;
  Submissions submissions_;
};

}  // namespace revenant::scenarios
