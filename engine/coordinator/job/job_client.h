#pragma once

#include <functional>
#include <map>

#include "engine/messages/commit_messages.h"
#include "engine/messages/job_messages.h"

namespace revenant::engine {

/// Submits jobs and sees each to its end, as a resource manager does for its user.
/// When the coordinator is silent or has restarted, it starts a successor. The old one may still be
/// running.
class JobClient : sim::Pinned {
 public:
  /// Starts a coordinator program on a new host.
  using Launcher = std::function<sim::HostId(model::JobId, model::JobAttempt)>;

  JobClient(sim::Process& process, Launcher launch);

  /// Blocks until a coordinator says how the job ended. Several fibers may each run a job.
  /// `members` is its cluster, and may change meanwhile.
  [[nodiscard]] model::JobEnded::Ending run(const SharedJob& job, const SharedMembers& members);

  /// The members of some cluster have changed. It may be called as `cancel` may.
  void notice_members() { changed_.notify(); }

  /// The user wants the running jobs and all later ones stopped. Does not block, and may be called
  /// from outside the host.
  void cancel();

 private:
  struct Succession {
    model::JobAttempt current{};
    bool is_over = false;  ///< A coordinator has said that the job is not to run again.
  };

  [[nodiscard]] PollJob::Reply follow(const SharedJob& job, model::JobAttempt attempt,
                                      const SharedMembers& members);
  [[nodiscard]] CoordinatorStatus standing_of(const CoordinatorHeartbeat& heartbeat);

  sim::Process& process_;
  std::map<model::JobId, Succession> successions_;
  Launcher launch_;
  bool cancelled_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::engine
