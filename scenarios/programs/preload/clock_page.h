#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

#include <sys/types.h>

/// The library that is preloaded into a program, to put it on the simulator's clock.
namespace revenant::preload {

using Nanoseconds = std::chrono::nanoseconds;
using Path = std::array<char, 1024>;

inline constexpr const char* kPageVariable = "REVENANT_CLOCK";

/// Ends a thread's wait once its deadline has come. The JVM has taken SIGRTMAX - 2.
inline constexpr int kWakeSignal = 59;

/// A thread that waits with a time-out. It waits without one, until `kWakeSignal` comes.
struct Waiter {
  enum class Kind : std::uint8_t {
    sleep,     ///< Only the deadline ends it.
    timeout,   ///< Something else may come first.
    calendar,  ///< The same, with a deadline that was given as a date.
  };

  std::atomic<pid_t> thread;  ///< Zero if the entry is free.
  pid_t process;
  Nanoseconds deadline;  ///< On the monotonic clock.
  Kind kind;
};

/// The memory that one actor's processes share with the simulator. It starts as zeros.
struct ClockPage {
  /// In nanoseconds. Each reading adds a tick, so that no two are equal.
  std::atomic<std::int64_t> monotonic;
  std::atomic<std::int64_t> realtime;
  std::atomic<std::uint32_t> advances;  ///< How often the simulator has moved them.

  std::uint64_t seed;
  /// The draws so far, by their size, of main threads and then of the others. Separate streams keep
  /// a race for one from moving the rest.
  std::array<std::atomic<std::uint32_t>, 128> draws;
  std::atomic<bool> has_drawn_in_threads;
  std::atomic<bool> has_drawn_an_id;

  std::atomic<bool> has_escaped;  ///< It has used a clock or timer that the library cannot serve.

  /// In a fork server, the page of the child that it is about to fork.
  Path next_page;

  /// In such a child, a connection to the server's port of 127.0.0.1 goes to its own.
  std::uint16_t inherited_port;
  std::uint16_t own_port;

  /// The first file that it has read, of those that last changed in this span of real time and
  /// are not in `own_folder`.
  Nanoseconds watched_from;
  Nanoseconds watched_until;
  Path own_folder;
  Path changed_file;

  std::atomic<std::uint32_t> waiters_used;  ///< No later entry has ever been taken.
  std::array<Waiter, 2048> waiters;
};

}  // namespace revenant::preload
