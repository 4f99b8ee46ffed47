#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "sim/kernel/call_stack.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/intrusive_list.h"
#include "sim/kernel/scope.h"
#include "sim/kernel/timer_queue.h"

namespace revenant::sim {

class Scheduler;
struct Fiber;
struct RunQueueTag;
struct DomainTag;
struct ChildFibersTag;
struct SignalTag;

/// Thrown inside a fiber to unwind it. A `catch (...)` must rethrow it.
struct Cancelled {};

/// What a fiber or a request inherits from the fiber that made it.
struct Lineage {
  Scope* scope = nullptr;
  Stamp stamp = Stamp::none;
  EventId cause{};
};

/// Fibers that pause and die together: those of one host.
struct Domain {
  bool paused = false;
  IntrusiveList<Fiber, DomainTag> fibers;      ///< Oldest first.
  IntrusiveList<Fiber, RunQueueTag> deferred;  ///< Woken while paused.
  std::string name;
};

/// Fibers whose end another fiber can await.
struct ChildFibers {
  IntrusiveList<Fiber, ChildFibersTag> members;
  Fiber* joiner = nullptr;
};

/// Why a fiber is blocked, for the report on a stuck run.
struct Wait {
  std::string_view what;
  const Domain* peer = nullptr;
  const Fiber* const* holder = nullptr;  ///< Where to find the fiber that could end the wait.
  std::uint64_t call = 0;                ///< Or the hash of a call: the fiber that serves it could.
};

/// A thread of simulated control. Its timer ends a wait that has a deadline.
struct Fiber final : Timer,
                     ListHook<RunQueueTag>,
                     ListHook<DomainTag>,
                     ListHook<ChildFibersTag>,
                     ListHook<SignalTag> {
  enum class State : std::uint8_t { idle, ready, running, blocked };

  explicit Fiber(Scheduler& owner);
  void fire() override;

  Scheduler& scheduler;
  State state = State::idle;
  bool cancelled = false;
  Domain* domain = nullptr;
  ChildFibers* child_fibers = nullptr;
  Lineage lineage;
  Wait wait;
  std::uint64_t serves = 0;  ///< The hash of the call that it was started to answer, if any.
  std::function<void()> body;
  CallStack stack;
};

}  // namespace revenant::sim
