#pragma once

#include "sim/kernel/scheduler.h"

namespace revenant::sim {

/// A condition variable for the fibers of one host.
class Signal : Pinned {
 public:
  /// Wakes every waiter, in the order they came.
  void notify() {
    for (Fiber& waiter : waiters_) waiter.scheduler.wake(waiter);
  }

  /// Wakes only the longest waiter. For a queue: each waiter calls it again when it is through.
  void notify_first() {
    if (!waiters_.empty()) waiters_.front().scheduler.wake(waiters_.front());
  }

  /// Blocks until `condition()` holds or `deadline` passes, and returns whether it holds.
  template <class Condition>
  bool await(Scheduler& scheduler, const Wait& wait, Instant deadline, const Condition& condition) {
    const Waiting waiting{scheduler.current()};
    waiters_.push_back(waiting.fiber);
    while (!condition()) {
      if (scheduler.now() >= deadline || !scheduler.block(wait, deadline)) return false;
    }
    return true;
  }

 private:
  struct Waiting {
    Fiber& fiber;
    ~Waiting() { fiber.ListHook<SignalTag>::unlink(); }
  };

  IntrusiveList<Fiber, SignalTag> waiters_;
};

}  // namespace revenant::sim
