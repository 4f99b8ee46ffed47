// The C library's waits for files and signals.

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

#include "scenarios/programs/preload/timed_wait.h"

using namespace revenant::preload;

REVENANT_EXPORT int ppoll(pollfd* files, nfds_t count, const timespec* span, const sigset_t* mask) {
  if (span == nullptr || page() == nullptr) return REVENANT_REAL(ppoll)(files, count, span, mask);
  TimedWait wait =
      TimedWait::after(span_of(*span), count == 0 ? Waiter::Kind::sleep : Waiter::Kind::timeout);
  const int ready = REVENANT_REAL(ppoll)(files, count, wait.limit(), wait.opened(mask));
  return wait.has_ended(ready) ? 0 : ready;
}

REVENANT_EXPORT int poll(pollfd* files, nfds_t count, int milliseconds) {
  const timespec span = timespec_of(std::chrono::milliseconds(milliseconds));
  return ppoll(files, count, milliseconds < 0 ? nullptr : &span, nullptr);
}

// Code that was built with _FORTIFY_SOURCE calls these two.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
REVENANT_EXPORT int __poll_chk(pollfd* files, nfds_t count, int milliseconds,
                               std::size_t /*room*/) {
  return poll(files, count, milliseconds);
}

REVENANT_EXPORT int __ppoll_chk(pollfd* files, nfds_t count, const timespec* span,
                                const sigset_t* mask, std::size_t /*room*/) {
  return ppoll(files, count, span, mask);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// An interrupted call leaves the sets as they were, so it is made again to clear them.
REVENANT_EXPORT int pselect(int count, fd_set* reads, fd_set* writes, fd_set* errors,
                            const timespec* span, const sigset_t* mask) {
  const auto real = REVENANT_REAL(pselect);
  if (span == nullptr || page() == nullptr) return real(count, reads, writes, errors, span, mask);
  TimedWait wait =
      TimedWait::after(span_of(*span), count == 0 ? Waiter::Kind::sleep : Waiter::Kind::timeout);
  const int ready = real(count, reads, writes, errors, wait.limit(), wait.opened(mask));
  return wait.has_ended(ready) ? real(count, reads, writes, errors, wait.limit(), mask) : ready;
}

REVENANT_EXPORT int select(int count, fd_set* reads, fd_set* writes, fd_set* errors,
                           timeval* limit) {
  if (limit == nullptr || page() == nullptr)
    return REVENANT_REAL(select)(count, reads, writes, errors, limit);
  const timespec span{limit->tv_sec, limit->tv_usec * 1000};
  const Nanoseconds deadline = Nanoseconds(page()->monotonic) + span_of(span);
  const int ready = pselect(count, reads, writes, errors, &span, nullptr);
  const Nanoseconds left = deadline - Nanoseconds(page()->monotonic);
  const timespec rest = timespec_of(left > Nanoseconds{} ? left : Nanoseconds{});
  *limit = {rest.tv_sec, rest.tv_nsec / 1000};
  return ready;
}

REVENANT_EXPORT int epoll_pwait2(int set, epoll_event* events, int room, const timespec* span,
                                 const sigset_t* mask) {
  if (span == nullptr || page() == nullptr)
    return REVENANT_REAL(epoll_pwait2)(set, events, room, span, mask);
  TimedWait wait = TimedWait::after(span_of(*span));
  const int ready =
      REVENANT_REAL(epoll_pwait)(set, events, room, wait.milliseconds(), wait.opened(mask));
  return wait.has_ended(ready) ? 0 : ready;
}

REVENANT_EXPORT int epoll_pwait(int set, epoll_event* events, int room, int milliseconds,
                                const sigset_t* mask) {
  if (milliseconds <= 0 || page() == nullptr)
    return REVENANT_REAL(epoll_pwait)(set, events, room, milliseconds, mask);
  const timespec span = timespec_of(std::chrono::milliseconds(milliseconds));
  return epoll_pwait2(set, events, room, &span, mask);
}

REVENANT_EXPORT int epoll_wait(int set, epoll_event* events, int room, int milliseconds) {
  return epoll_pwait(set, events, room, milliseconds, nullptr);
}

REVENANT_EXPORT int sigtimedwait(const sigset_t* wanted, siginfo_t* details, const timespec* span) {
  if (span == nullptr || page() == nullptr)
    return REVENANT_REAL(sigtimedwait)(wanted, details, span);
  TimedWait wait = TimedWait::after(span_of(*span));
  const int number = REVENANT_REAL(sigtimedwait)(wait.opened(wanted), details, wait.limit());
  if (wait.has_ended(number)) errno = EAGAIN;
  return number;
}
