#pragma once

#include <cerrno>
#include <csignal>
#include <ctime>

#include "scenarios/programs/preload/attachment.h"

namespace revenant::preload {

/// Whether this process reads `clock` from its page. Clocks of CPU time stay real.
[[nodiscard]] bool is_virtual(clockid_t clock);

/// A reading of such a clock. A thread that does nothing but read one is made to sleep.
[[nodiscard]] Nanoseconds read_clock(clockid_t clock);

[[nodiscard]] Nanoseconds span_until(clockid_t clock, const timespec& time);

/// Passes a sleep so short that it is a lock's back-off, in this process alone: whether threads
/// meet at a lock differs between runs. Returns false for a longer one, and after many at one
/// instant.
[[nodiscard]] bool pass_briefly(Nanoseconds span);

/// Shows the simulator the current thread's deadline while it lives.
class TimedWait {
 public:
  /// These two need a page.
  [[nodiscard]] static TimedWait after(Nanoseconds span, Waiter::Kind kind = Waiter::Kind::timeout);
  [[nodiscard]] static TimedWait until(clockid_t clock, const timespec& time);
  TimedWait(const TimedWait&) = delete;
  ~TimedWait();

  /// For the real call, as a span or as a time on any clock: far off, and zero once the deadline
  /// has come. The C library repeats some waits after a signal, and reads it again then.
  [[nodiscard]] const timespec* limit() const { return &limit_; }

  /// The same for a call that takes milliseconds.
  [[nodiscard]] int milliseconds() const { return is_due() ? 0 : -1; }

  [[nodiscard]] Nanoseconds left() const;

  /// Whether a call that has returned `result` was interrupted because the deadline has come.
  [[nodiscard]] bool has_ended(long result) const {
    return result < 0 && errno == EINTR && is_due();
  }

  /// `mask`, or null, without the signal that ends the wait.
  [[nodiscard]] const sigset_t* opened(const sigset_t* mask);

 private:
  TimedWait(Nanoseconds deadline, Waiter::Kind kind);
  [[nodiscard]] bool is_due() const { return left() == Nanoseconds{}; }
  static void on_signal(int number);

  Nanoseconds deadline_;
  timespec limit_{};
  Waiter* entry_ = nullptr;
  TimedWait* outer_;  ///< A signal's handler may wait too.
  sigset_t mask_{};
};

/// Sleeps until `wait` is due. Returns 0, or EINTR if one of the program's own signals came first.
int sleep_through(const TimedWait& wait);

}  // namespace revenant::preload
