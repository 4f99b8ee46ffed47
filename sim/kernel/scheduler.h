#pragma once

#include <algorithm>
#include <deque>
#include <exception>
#include <functional>
#include <vector>

#include "sim/kernel/check.h"
#include "sim/kernel/fiber.h"
#include "sim/kernel/hash.h"

namespace revenant::sim {

/// Runs fibers and timers on one thread, in virtual time.
class Scheduler : Pinned {
 public:
  enum class Stop : std::uint8_t { requested, nothing_to_do, deadline };

  explicit Scheduler(Seed seed) : tie_key_(mix(raw(seed), hash_name("ties"))) {}

  [[nodiscard]] Instant now() const { return now_; }
  [[nodiscard]] bool in_fiber() const { return current_ != nullptr; }
  [[nodiscard]] Fiber& current() const {
    check(in_fiber(), "only a fiber can block or make calls");
    return *current_;
  }

  /// Arms `timer`. Among timers due together, the order is a hash of the seed and `name`.
  void arm(Timer& timer, Instant due, std::uint64_t name) {
    timers_.arm(timer, due, mix(tie_key_, name));
  }

  /// Makes a fiber that starts once the current one blocks.
  Fiber& spawn(Domain& domain, const Lineage& lineage, std::function<void()> body);

  /// Blocks the current fiber until `wake` or `deadline`. Throws `Cancelled` in a cancelled fiber,
  /// unless that is already unwinding: then it returns false at once.
  bool block(const Wait& wait, Instant deadline = kNever);

  /// Readies `fiber` if it is blocked.
  void wake(Fiber& fiber);

  /// Unwinds `fiber` before returning.
  void cancel(Fiber& fiber);

  /// Cancels every fiber of `domain`, youngest first, since children point into their parents.
  void unwind(Domain& domain);

  void resume(Domain& domain);

  /// Waits while the current fiber's domain is paused. Returns as `block` does.
  bool yield_if_paused();

  /// Runs until `stop` is called, nothing is left to do, or time reaches `deadline`.
  /// Rethrows any exception that escapes a fiber.
  Stop run_until(Instant deadline);
  void stop() { stopping_ = true; }

  [[nodiscard]] const std::deque<Fiber>& fibers() const { return fibers_; }

 private:
  friend struct Fiber;

  static bool refuse_to_block();
  void fire(Timer& timer);
  void run_body(Fiber& fiber) noexcept;
  [[gnu::always_inline]] inline void enter(Fiber& fiber);
  void retire(Fiber& fiber);

  std::uint64_t tie_key_;
  Instant now_;
  TimerQueue timers_;
  std::deque<Fiber> fibers_;
  std::vector<Fiber*> idle_;
  IntrusiveList<Fiber, RunQueueTag> ready_;
  Fiber* current_ = nullptr;
  bool stopping_ = false;
  std::exception_ptr escaped_;
};

[[gnu::always_inline]] inline bool Scheduler::block(const Wait& wait, Instant deadline) {
  Fiber& fiber = current();
  if (fiber.cancelled) return refuse_to_block();
  fiber.state = Fiber::State::blocked;
  fiber.wait = wait;
  if (deadline != kNever) arm(fiber, std::max(deadline, now_), fiber.lineage.scope->hash());
  fiber.stack.leave();
  return !fiber.cancelled || refuse_to_block();
}

inline void Scheduler::wake(Fiber& fiber) {
  if (fiber.state != Fiber::State::blocked) return;
  fiber.disarm();
  fiber.state = Fiber::State::ready;
  ready_.push_back(fiber);
}

/// A timer that calls a function.
class Alarm final : public Timer {
 public:
  explicit Alarm(std::function<void()> action) : action_(std::move(action)) {}
  void fire() override { action_(); }

 private:
  std::function<void()> action_;
};

}  // namespace revenant::sim
