#pragma once

#include <span>

#include "engine/commit/write_target.h"
#include "faults/workload/trial.h"
#include "scenarios/query/run/user.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

inline constexpr const char* kClientRole = "client";
inline constexpr const char* kJanitorRole = "janitor";

/// The engine's stores, and what its user does. All of it must outlive the trial.
struct Deployment {
  sim::StoreKind store;
  std::span<const sim::StoredFile> files;
  const engine::CommitterChoice& committer;
  const Script& script;
};

struct DeployedRun {
  sim::HostId store{};
  sim::HostId cluster_filesystem{};
  Submissions jobs;
};

/// Builds the cluster in the trial's world, and takes it through every phase but the conclusion.
[[nodiscard]] DeployedRun deploy_and_run(faults::Trial& trial, const Deployment& deployment);

}  // namespace revenant::scenarios
