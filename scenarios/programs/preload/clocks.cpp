// The C library's clocks, sleeps and timers.

#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

#include "scenarios/programs/preload/timed_wait.h"

using namespace revenant::preload;

REVENANT_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (!is_virtual(clock)) return REVENANT_REAL(clock_gettime)(clock, time);
  *time = timespec_of(read_clock(clock));
  return 0;
}

// The header forbids a null `time`, and the kernel allows it.
REVENANT_EXPORT int gettimeofday(timeval* time, void* zone) noexcept {
  timeval* volatile given = time;
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (given != nullptr) *given = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

REVENANT_EXPORT std::time_t time(std::time_t* copy) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (copy != nullptr) *copy = now.tv_sec;
  return now.tv_sec;
}

REVENANT_EXPORT int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

REVENANT_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time,
                                    timespec* left) {
  if (!is_virtual(clock)) return REVENANT_REAL(clock_nanosleep)(clock, flags, time, left);
  const Nanoseconds span = flags == TIMER_ABSTIME ? span_until(clock, *time) : span_of(*time);
  if (pass_briefly(span)) return 0;
  const TimedWait wait = TimedWait::after(span, Waiter::Kind::sleep);
  const int error = sleep_through(wait);
  if (error != 0 && flags != TIMER_ABSTIME && left != nullptr) *left = timespec_of(wait.left());
  return error;
}

REVENANT_EXPORT int nanosleep(const timespec* span, timespec* left) {
  const int error = clock_nanosleep(CLOCK_MONOTONIC, 0, span, left);
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

REVENANT_EXPORT int thrd_sleep(const timespec* span, timespec* left) {
  return nanosleep(span, left);
}

REVENANT_EXPORT int usleep(useconds_t microseconds) {
  const timespec span = timespec_of(std::chrono::microseconds(microseconds));
  return nanosleep(&span, nullptr);
}

REVENANT_EXPORT unsigned sleep(unsigned seconds) {
  timespec span{seconds, 0};
  return nanosleep(&span, &span) == 0 ? 0 : static_cast<unsigned>(span.tv_sec);
}

// The kernel's timers run on the real clock, so a program that sets one has escaped.

REVENANT_EXPORT int timerfd_settime(int file, int flags, const itimerspec* value,
                                    itimerspec* old) noexcept {
  if (page() != nullptr && span_of(value->it_value) > Nanoseconds{}) page()->has_escaped = true;
  return REVENANT_REAL(timerfd_settime)(file, flags, value, old);
}

REVENANT_EXPORT int timer_settime(timer_t timer, int flags, const itimerspec* value,
                                  itimerspec* old) noexcept {
  if (page() != nullptr && span_of(value->it_value) > Nanoseconds{}) page()->has_escaped = true;
  return REVENANT_REAL(timer_settime)(timer, flags, value, old);
}
