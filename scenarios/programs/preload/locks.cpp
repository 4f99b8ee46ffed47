// The C library's timed waits for other threads.

#include <pthread.h>
#include <semaphore.h>

#include "scenarios/programs/preload/timed_wait.h"

using namespace revenant::preload;

namespace {

/// Makes the call `real`, whose last arguments are a clock and a time on it.
template <class Function, class... Leading>
int wait_until(clockid_t clock, const timespec* time, Function real, Leading... leading) {
  if (time == nullptr || !is_virtual(clock)) return real(leading..., clock, time);
  const TimedWait wait = TimedWait::until(clock, *time);
  const int result = real(leading..., CLOCK_MONOTONIC, wait.limit());
  if (wait.has_ended(result)) errno = ETIMEDOUT;
  return result;
}

}  // namespace

REVENANT_EXPORT int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                           clockid_t clock, const timespec* time) {
  return wait_until(clock, time, REVENANT_REAL(pthread_cond_clockwait), condition, mutex);
}

// A condition does not tell its clock, but a monotonic time is decades below any date.
REVENANT_EXPORT int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                           const timespec* time) {
  constexpr std::time_t kEarliestDate = 1'000'000'000;
  return pthread_cond_clockwait(
      condition, mutex, time->tv_sec < kEarliestDate ? CLOCK_MONOTONIC : CLOCK_REALTIME, time);
}

REVENANT_EXPORT int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  return wait_until(clock, time, REVENANT_REAL(sem_clockwait), semaphore);
}

REVENANT_EXPORT int sem_timedwait(sem_t* semaphore, const timespec* time) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

REVENANT_EXPORT int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                                            const timespec* time) noexcept {
  return wait_until(clock, time, REVENANT_REAL(pthread_mutex_clocklock), mutex);
}

REVENANT_EXPORT int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* time) noexcept {
  return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, time);
}

REVENANT_EXPORT int pthread_rwlock_clockrdlock(pthread_rwlock_t* lock, clockid_t clock,
                                               const timespec* time) noexcept {
  return wait_until(clock, time, REVENANT_REAL(pthread_rwlock_clockrdlock), lock);
}

REVENANT_EXPORT int pthread_rwlock_timedrdlock(pthread_rwlock_t* lock,
                                               const timespec* time) noexcept {
  return pthread_rwlock_clockrdlock(lock, CLOCK_REALTIME, time);
}

REVENANT_EXPORT int pthread_rwlock_clockwrlock(pthread_rwlock_t* lock, clockid_t clock,
                                               const timespec* time) noexcept {
  return wait_until(clock, time, REVENANT_REAL(pthread_rwlock_clockwrlock), lock);
}

REVENANT_EXPORT int pthread_rwlock_timedwrlock(pthread_rwlock_t* lock,
                                               const timespec* time) noexcept {
  return pthread_rwlock_clockwrlock(lock, CLOCK_REALTIME, time);
}

REVENANT_EXPORT int pthread_clockjoin_np(pthread_t thread, void** result, clockid_t clock,
                                         const timespec* time) {
  return wait_until(clock, time, REVENANT_REAL(pthread_clockjoin_np), thread, result);
}

REVENANT_EXPORT int pthread_timedjoin_np(pthread_t thread, void** result, const timespec* time) {
  return pthread_clockjoin_np(thread, result, CLOCK_REALTIME, time);
}
