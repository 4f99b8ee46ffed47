#pragma once

#include <functional>
#include <string_view>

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
  Brood brood_;
};

}  // namespace revenant::sim
