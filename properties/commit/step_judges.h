#pragma once

#include "properties/core/judging.h"

/// When, among the steps of a commit, readers see output. These are no obligations: each tells one
/// attribute of a committer from a run without faults.
namespace revenant::properties {

/// A file is visible before its attempt has begun to commit.
inline constexpr const char* kShownUncommitted = "shown-uncommitted";
/// A file is visible before the last attempt is accepted.
inline constexpr const char* kShownBeforeJobCommit = "shown-before-job-commit";
/// The commit of one attempt changes what readers see more than once.
inline constexpr const char* kTaskCommitInSteps = "task-commit-in-steps";
/// So does the job's.
inline constexpr const char* kJobCommitInSteps = "job-commit-in-steps";

[[nodiscard]] Properties step_properties();

}  // namespace revenant::properties
