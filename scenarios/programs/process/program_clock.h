#pragma once

#include <filesystem>
#include <vector>

#include "scenarios/programs/preload/clock_page.h"
#include "scenarios/programs/process/process_tree.h"
#include "sim/kernel/pinned.h"
#include "sim/kernel/time.h"

namespace revenant::scenarios {

/// The simulator's side of an actor's `ClockPage`, which is a file in the actor's folder.
class ProgramClock : sim::Pinned {
 public:
  struct Timer {
    sim::Uptime due;
    preload::Waiter::Kind kind{};
    preload::Waiter* waiter = nullptr;
  };

  /// Makes the page if it is not there yet. Throws `std::runtime_error` if the system refuses.
  explicit ProgramClock(const std::filesystem::path& folder);
  ~ProgramClock();

  [[nodiscard]] static std::filesystem::path path_in(const std::filesystem::path& folder) {
    return folder / "clock";
  }

  [[nodiscard]] preload::ClockPage& page() const { return *page_; }

  void set(sim::Uptime uptime, sim::LocalTime now);

  /// The deadlines of the threads of `tree` that are asleep, the earliest first.
  [[nodiscard]] std::vector<Timer> timers(ProcessTree& tree) const;

  /// Ends the wait of a timer that is due.
  static void fire(const Timer& timer);

 private:
  preload::ClockPage* page_;
  sim::LocalTime last_set_;
};

/// Throws `std::runtime_error` if `path` is too long.
void copy_path(const std::filesystem::path& path, preload::Path& field);

}  // namespace revenant::scenarios
