#pragma once

#include "engine/operators/core/failure.h"
#include "engine/worker/task_state.h"

namespace revenant::engine {

/// Asks the coordinator whether `attempt` may commit, in the way that the job's policy does.
[[nodiscard]] Fallible<bool> ask_permission(TaskState& task, const model::AttemptId& attempt);

}  // namespace revenant::engine
