#pragma once

#include "engine/messages/task_messages.h"
#include "engine/operators/core/failure.h"
#include "engine/worker/split_queue.h"
#include "engine/worker/task_state.h"

namespace revenant::engine {

/// Runs one unit. If it writes a table, it commits its files, reports them through the task's
/// output buffer, and succeeds only once the consumer has acknowledged the last page. Otherwise it
/// succeeds once its rows are in the buffers.
[[nodiscard]] Fallible<Completion> run_attempt(TaskState& task, const model::AttemptId& attempt,
                                               SplitQueue& splits);

/// Asks the coordinator whether `attempt` may commit, in the way that the job's policy does.
[[nodiscard]] Fallible<bool> ask_permission(TaskState& task, const model::AttemptId& attempt);

}  // namespace revenant::engine
