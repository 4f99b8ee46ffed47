// Rust and libstdc++ wait for futexes, and draw random bytes, through `syscall`.

#include <cstdarg>

#include <linux/futex.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "scenarios/programs/preload/timed_wait.h"

using namespace revenant::preload;

namespace {

using Arguments = std::array<long, 6>;

template <class Pointee>
Pointee* pointer_in(long argument) {
  return reinterpret_cast<Pointee*>(argument);  // NOLINT(performance-no-int-to-ptr): it is one.
}

long real_call(long number, const Arguments& given) {
  return REVENANT_REAL(syscall)(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

long futex_call(Arguments given) {
  const int operation = static_cast<int>(given[1]);
  const int command = operation & FUTEX_CMD_MASK;
  const auto* time = pointer_in<const timespec>(given[3]);
  if ((command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) || time == nullptr)
    return real_call(SYS_futex, given);
  const clockid_t clock =
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  const TimedWait wait =
      command == FUTEX_WAIT ? TimedWait::after(span_of(*time)) : TimedWait::until(clock, *time);
  given[3] = reinterpret_cast<long>(wait.limit());
  const long result = real_call(SYS_futex, given);
  if (wait.has_ended(result)) errno = ETIMEDOUT;
  return result;
}

}  // namespace

REVENANT_EXPORT long syscall(long number, ...) noexcept {
  Arguments given{};
  std::va_list list;
  va_start(list, number);
  for (long& argument : given) argument = va_arg(list, long);
  va_end(list);
  if (page() == nullptr) return real_call(number, given);
  switch (number) {
    case SYS_futex: return futex_call(given);
    case SYS_getrandom:
      return getrandom(pointer_in<void>(given[0]), static_cast<std::size_t>(given[1]),
                       static_cast<unsigned>(given[2]));
    case SYS_clock_gettime:
      return clock_gettime(static_cast<clockid_t>(given[0]), pointer_in<timespec>(given[1]));
    default: return real_call(number, given);
  }
}
