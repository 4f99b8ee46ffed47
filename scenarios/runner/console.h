#pragma once

#include <chrono>
#include <optional>

#include "reports/results/summary.h"
#include "sim/kernel/pinned.h"

namespace revenant::scenarios {

/// While it lives, Ctrl-C and SIGTERM only ask a sweep to stop.
class InterruptTrap : sim::Pinned {
 public:
  InterruptTrap();
  ~InterruptTrap();

  [[nodiscard]] static bool is_triggered();
};

/// One line on standard error that is redrawn, if that is a terminal. It erases itself.
class ProgressBar : sim::Pinned {
 public:
  /// It fills with the runs done, or with the time spent if there is a limit on that.
  ProgressBar(std::uint64_t runs, std::optional<std::chrono::microseconds> time_limit);
  ~ProgressBar();

  void show(const reports::Summary& summary);

  /// For work that is counted in steps and not in runs: so many are done, and `next` begins.
  void show_step(std::uint64_t done, std::string_view next);

  /// Replaces the bar by `text`, if it was drawn.
  void say(std::string_view text) const;

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t runs_;
  std::optional<std::chrono::microseconds> time_limit_;
  bool on_terminal_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
};

/// A write past the limit on file sizes then fails, where it would end the process.
void survive_file_size_limit();

/// How many processors this process may use.
[[nodiscard]] std::size_t usable_processors();

}  // namespace revenant::scenarios
