#pragma once

#include "engine/exchange/output_buffer.h"
#include "engine/messages/job_spec.h"
#include "engine/worker/split_queue.h"

namespace revenant::engine {

/// What an attempt shares with its task.
struct AttemptContext {
  sim::Process& process;
  const JobSpec& job;
  model::TaskId task;
  model::AttemptId attempt;
  SplitQueue& splits;
  OutputBuffer& output;
  const bool& killed;  ///< Looked at between two splits, and before the commit.
};

/// Runs one lifespan: scans its splits, writes and commits its files, and reports them through
/// the output buffer. Succeeds only once the consumer has acknowledged the last page.
[[nodiscard]] Fallible<> run_attempt(const AttemptContext& context);

}  // namespace revenant::engine
