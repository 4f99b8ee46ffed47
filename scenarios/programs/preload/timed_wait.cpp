#include "scenarios/programs/preload/timed_wait.h"

#include <algorithm>

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace revenant::preload {
namespace {

using namespace std::chrono_literals;

constexpr timespec kFarOff{8'000'000'000, 0};

/// So many readings at one instant make a busy wait. Each further one then takes a microsecond.
constexpr std::uint32_t kReadingsOfABusyWait = 200'000;
constexpr std::uint32_t kReadingsBetweenSleeps = 10'000;

/// Linux's usual timer slack, and so the least that a real sleep takes.
constexpr Nanoseconds kLongestBriefSleep = 50us;
constexpr std::uint32_t kMostBriefSleeps = 100;

struct ThreadState {
  TimedWait* wait;
  std::uint32_t readings;  ///< These two count since the clock last advanced.
  std::uint32_t brief_sleeps;
  std::uint32_t advances;
};

// The other models may allocate, which a signal's handler must not.
[[gnu::tls_model("initial-exec")]] thread_local ThreadState this_thread;

void note_advance() {
  if (const std::uint32_t advances = page()->advances; this_thread.advances != advances)
    this_thread = {this_thread.wait, 0, 0, advances};
}

bool is_calendar(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
}

Waiter* take_entry(ClockPage& shared) {
  const pid_t thread = gettid();
  for (std::uint32_t i = 0; i < shared.waiters.size(); ++i) {
    if (pid_t free = 0; !shared.waiters[i].thread.compare_exchange_strong(free, thread)) continue;
    for (std::uint32_t used = shared.waiters_used;
         used <= i && !shared.waiters_used.compare_exchange_weak(used, i + 1);) {
    }
    return &shared.waiters[i];
  }
  shared.has_escaped = true;
  return nullptr;
}

}  // namespace

bool is_virtual(clockid_t clock) {
  return (is_calendar(clock) || clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW ||
          clock == CLOCK_MONOTONIC_COARSE || clock == CLOCK_BOOTTIME) &&
         page() != nullptr;
}

// A date as a double tells microseconds apart, and no less.
Nanoseconds read_clock(clockid_t clock) {
  ClockPage& shared = *page();
  note_advance();
  if (++this_thread.readings > kReadingsOfABusyWait) {
    sleep_through(TimedWait::after(kReadingsBetweenSleeps * 1us, Waiter::Kind::sleep));
    this_thread.readings = kReadingsOfABusyWait - kReadingsBetweenSleeps;
  }
  this_thread.advances = shared.advances;
  return Nanoseconds(is_calendar(clock) ? shared.realtime += 1000 : ++shared.monotonic);
}

Nanoseconds span_until(clockid_t clock, const timespec& time) {
  return span_of(time) - Nanoseconds(is_calendar(clock) ? page()->realtime : page()->monotonic);
}

bool pass_briefly(Nanoseconds span) {
  note_advance();
  if (span <= 0ns || span > kLongestBriefSleep || ++this_thread.brief_sleeps > kMostBriefSleeps)
    return false;
  page()->monotonic += span.count();
  page()->realtime += span.count();
  sched_yield();
  return true;
}

TimedWait TimedWait::after(Nanoseconds span, Waiter::Kind kind) {
  return {Nanoseconds(page()->monotonic) + span, kind};
}

TimedWait TimedWait::until(clockid_t clock, const timespec& time) {
  if (!is_calendar(clock)) return {span_of(time), Waiter::Kind::timeout};
  return after(span_until(clock, time), Waiter::Kind::calendar);
}

// The program may have reset the signal or blocked it since the last wait.
TimedWait::TimedWait(Nanoseconds deadline, Waiter::Kind kind)
    : deadline_(deadline), outer_(this_thread.wait) {
  this_thread.wait = this;
  if (is_due()) return;
  limit_ = kFarOff;
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK;
  sigaction(kWakeSignal, &action, nullptr);
  sigaddset(&mask_, kWakeSignal);
  pthread_sigmask(SIG_UNBLOCK, &mask_, nullptr);
  entry_ = take_entry(*page());
  if (entry_ == nullptr) return;
  entry_->process = getpid();
  entry_->kind = kind;
  entry_->deadline = deadline;
}

// The simulator frees the entry of a thread that it wakes.
TimedWait::~TimedWait() {
  this_thread.wait = outer_;
  if (pid_t own = entry_ == nullptr ? 0 : gettid(); own != 0)
    entry_->thread.compare_exchange_strong(own, 0);
}

Nanoseconds TimedWait::left() const {
  return std::max(deadline_ - Nanoseconds(page()->monotonic), Nanoseconds{});
}

const sigset_t* TimedWait::opened(const sigset_t* mask) {
  if (mask == nullptr) return nullptr;
  mask_ = *mask;
  sigdelset(&mask_, kWakeSignal);
  return &mask_;
}

void TimedWait::on_signal(int /*number*/) {
  if (TimedWait* wait = this_thread.wait; wait != nullptr && wait->is_due()) wait->limit_ = {};
}

int sleep_through(const TimedWait& wait) {
  REVENANT_REAL(clock_nanosleep)(CLOCK_MONOTONIC, TIMER_ABSTIME, wait.limit(), nullptr);
  return wait.left() == Nanoseconds{} ? 0 : EINTR;
}

}  // namespace revenant::preload
