#pragma once

#include "faults/search/seed_sweep.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {

struct PoolOptions {
  std::size_t jobs = 1;
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  std::function<bool()> interrupted = [] { return false; };

  /// So many tasks in a row build on each other, and go to one worker in their order. One that
  /// crashes or hangs its worker ends them.
  std::uint64_t series = 1;
};

using Ranges = std::vector<faults::SeedRange>;

/// Numbered tasks that run the code under test.
struct PoolTasks {
  /// In a worker process: does some, and says in `progress` which it is in.
  std::function<std::string(faults::SeedRange, ChildProcess::Progress& progress)> run_batch;

  /// The rest are called in the parent. A task that crashed or hung its worker is not done again.
  std::function<void(const std::string& reply)> collect;
  std::function<void(std::uint64_t task, const ChildProcess::Death&)> describe_lost_run;
  std::function<bool()> may_go_on;
  std::function<void(const Ranges& left)> on_progress;

  /// No batch is begun at this task or after it.
  std::function<std::uint64_t()> end = [] { return UINT64_MAX; };
};

/// Does the tasks `numbers` in worker processes, and returns those that it did not do.
Ranges run_pool(const PoolTasks& tasks, const Ranges& numbers, const PoolOptions& options);

}  // namespace revenant::scenarios
