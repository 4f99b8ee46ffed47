#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <vector>

#include "engine/coordinator/job_client.h"

namespace revenant::scenarios {

/// What the user of a run did, and was told.
struct Submissions {
  std::uint32_t begun = 0;  ///< The scenario's first so many jobs.
  std::uint32_t succeeded = 0;
  bool has_second_job = false;
};

/// Submits a scenario's jobs, step by step until one fails. Those of one step run side by side.
class User : sim::Pinned {
 public:
  /// `steps` has the number of jobs in each.
  User(sim::Process& process, engine::JobClient::Launcher launch,
       std::vector<engine::SharedJob> jobs, std::vector<std::size_t> steps)
      : process_(process),
        client_(process, std::move(launch)),
        jobs_(std::move(jobs)),
        steps_(std::move(steps)) {}

  void run_jobs();

  /// The janitor's last pass, over every job that began.
  void tidy_up();

  /// These do not block, and may be called from outside the host.
  void cancel() { client_.cancel(); }
  [[nodiscard]] bool can_add_job() const { return is_in_first_step_ && !second_job_; }
  /// It runs beside the first step, which waits for it. Its end does not matter to later ones.
  void add_job(engine::SharedJob job);

  [[nodiscard]] const Submissions& submissions() const { return submissions_; }

 private:
  void run_step(std::span<const engine::SharedJob> jobs);

  sim::Process& process_;
  engine::JobClient client_;
  std::vector<engine::SharedJob> jobs_;
  std::vector<std::size_t> steps_;
  engine::SharedJob second_job_;
  std::set<model::JobId> in_doubt_;  ///< Their coordinators may still be committing.
  bool is_in_first_step_ = true;
  sim::Signal changed_;
  Submissions submissions_;
};

}  // namespace revenant::scenarios
