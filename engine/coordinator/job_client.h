#pragma once

#include <functional>
#include <optional>

#include "engine/messages/job_messages.h"

namespace revenant::engine {

/// Submits jobs, one at a time, and sees each to its end, as a resource manager does for its user.
/// When the coordinator is silent or has restarted, it starts a successor. The old one may still be
/// running.
class JobClient : sim::Pinned {
 public:
  /// Starts a coordinator program on a new host.
  using Launcher = std::function<sim::HostId(model::JobId, model::JobAttempt)>;

  JobClient(sim::Process& process, Launcher launch)
      : process_(process), launch_(std::move(launch)) {}

  /// Blocks until a coordinator says how the job ended.
  [[nodiscard]] model::JobEnded::Ending run(SharedJob job);

  /// The user wants this job and all later ones stopped. Does not block, and may be called from
  /// outside the host.
  void cancel();

 private:
  [[nodiscard]] PollJob::Reply follow(sim::HostId coordinator, model::JobAttempt attempt);

  sim::Process& process_;
  SharedJob job_;
  Launcher launch_;
  bool cancelled_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::engine
