#include "sim/kernel/scheduler.h"

#include <utility>

namespace revenant::sim {

bool Scheduler::refuse_to_block() {
  if (std::uncaught_exceptions() == 0) throw Cancelled{};
  return false;
}

Fiber::Fiber(Scheduler& owner) : scheduler(owner), stack([this] { scheduler.run_body(*this); }) {}

void Fiber::fire() { scheduler.wake(*this); }

Fiber& Scheduler::spawn(Domain& domain, const Lineage& lineage, std::function<void()> body) {
  if (idle_.empty()) idle_.push_back(&fibers_.emplace_back(*this));
  Fiber& fiber = *idle_.back();
  idle_.pop_back();
  fiber.state = Fiber::State::ready;
  fiber.cancelled = false;
  fiber.serves = 0;
  fiber.domain = &domain;
  fiber.lineage = lineage;
  fiber.body = std::move(body);
  domain.fibers.push_back(fiber);
  ready_.push_back(fiber);
  return fiber;
}

void Scheduler::cancel(Fiber& fiber) {
  check(fiber.state != Fiber::State::running, "a fiber does not cancel itself or its canceller");
  fiber.cancelled = true;
  fiber.disarm();
  fiber.ListHook<RunQueueTag>::unlink();
  enter(fiber);
}

void Scheduler::unwind(Domain& domain) {
  while (!domain.fibers.empty()) cancel(domain.fibers.back());
}

void Scheduler::resume(Domain& domain) {
  domain.paused = false;
  ready_.splice(ready_.end(), domain.deferred);
}

// NOLINTNEXTLINE(readability-make-member-function-const): other fibers run meanwhile.
bool Scheduler::yield_if_paused() {
  Fiber& fiber = current();
  if (fiber.domain->paused && !fiber.cancelled) {
    fiber.state = Fiber::State::ready;
    fiber.domain->deferred.push_back(fiber);
    fiber.stack.leave();
  }
  return !fiber.cancelled || refuse_to_block();
}

Scheduler::Stop Scheduler::run_until(Instant deadline) {
  check(!in_fiber(), "the scheduler is run from outside its fibers");
  stopping_ = false;
  while (!stopping_) {
    if (!ready_.empty()) {
      Fiber& fiber = ready_.front();
      ready_.pop_front();
      if (fiber.domain->paused) {
        fiber.domain->deferred.push_back(fiber);
      } else {
        enter(fiber);
      }
    } else if (Timer* const timer = timers_.first(); timer == nullptr) {
      return Stop::nothing_to_do;
    } else if (TimerQueue::due(*timer) > deadline) {
      now_ = std::max(now_, deadline);
      return Stop::deadline;
    } else {
      fire(*timer);
    }
  }
  if (escaped_) std::rethrow_exception(std::exchange(escaped_, nullptr));
  return Stop::requested;
}

// In a large world the next timer is fetched while this one fires, and what that one points to
// while the fibers run.
void Scheduler::fire(Timer& timer) {
  now_ = TimerQueue::due(timer);
  timer.disarm();
  if (!timers_.is_large()) return timer.fire();
  timers_.prefetch_after(timer);
  timer.fire();
  if (const Timer* next = timers_.first()) next->prefetch();
}

void Scheduler::run_body(Fiber& fiber) noexcept {
  try {
    if (!fiber.cancelled) fiber.body();
  } catch (const Cancelled&) {
    // The fiber has unwound, as asked.
  } catch (...) {
    if (!escaped_) escaped_ = std::current_exception();
    stop();
  }
  fiber.body = nullptr;
  fiber.state = Fiber::State::idle;
}

void Scheduler::enter(Fiber& fiber) {
  Fiber* const outer = std::exchange(current_, &fiber);
  fiber.state = Fiber::State::running;
  fiber.stack.enter();
  current_ = outer;
  if (fiber.state == Fiber::State::idle) retire(fiber);
}

void Scheduler::retire(Fiber& fiber) {
  fiber.ListHook<DomainTag>::unlink();
  if (const ChildFibers* child_fibers = std::exchange(fiber.child_fibers, nullptr)) {
    fiber.ListHook<ChildFibersTag>::unlink();
    if (child_fibers->joiner != nullptr) wake(*child_fibers->joiner);
  }
  idle_.push_back(&fiber);
}

}  // namespace revenant::sim
