#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/cluster/process.h"

namespace revenant::sim {

/// Fibers that do not outlive their owner. Declare it after everything that they use.
class FiberGroup : Pinned {
 public:
  explicit FiberGroup(Process& process) : process_(process) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): a failed check here ends the run as a crash.
  ~FiberGroup() { cancel(); }

  /// Starts `body` in the child scope `label`, which should name its work item.
  void spawn(std::string_view label, std::function<void()> body);

  /// Blocks until every fiber has ended.
  void join();

  /// Unwinds every fiber, without blocking. Their requests in flight still land.
  void cancel();

 private:
  Process& process_;
  ChildFibers child_fibers_;
};

/// Calls `work(i)` for each of `labels`, in a scope of that name, at most `width` at a time. After
/// a failure it starts no more, and returns that once the others have ended.
[[nodiscard]] Status in_parallel(Process& process, const std::vector<std::string>& labels,
                                 std::size_t width, const std::function<Status(std::size_t)>& work);

}  // namespace revenant::sim
