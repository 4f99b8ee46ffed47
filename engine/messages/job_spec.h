#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/commit/write_target.h"
#include "engine/planner/fragment.h"

namespace revenant::engine {

struct WorkerAddress {
  sim::HostId host{};
  std::string name;
};

/// All that a coordinator or a worker is told about a job. It never changes.
struct JobSpec {
  std::shared_ptr<const Fragment> fragment;
  WriteTarget target;
  std::vector<WorkerAddress> workers;
};

using SharedJob = std::shared_ptr<const JobSpec>;

/// The scope in which all the work of `job` happens.
[[nodiscard]] inline std::string job_scope(model::JobId job) {
  return "job " + std::to_string(number(job));
}

}  // namespace revenant::engine
