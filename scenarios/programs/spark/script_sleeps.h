#pragma once

#include <deque>

#include "faults/workload/trial.h"
#include "scenarios/programs/process/resident_jvm.h"

namespace revenant::scenarios {

/// The calls of `time.sleep` in one run of a script. They pass simulated time once a fault has
/// struck. Before that they pass none, or the time for faults could be over before the job writes.
class ScriptSleeps : sim::Pinned {
 public:
  /// `ticket` is that of the script's step. `changed` is notified when a sleep is over.
  ScriptSleeps(faults::Trial& trial, ResidentJvm& jvm, std::string ticket, sim::Signal& changed)
      : trial_(trial), jvm_(jvm), ticket_(std::move(ticket)), changed_(changed) {}

  /// Starts those that the script has announced, on `driver`. Throws `faults::ProgramBroke`.
  void start_new(sim::Process& driver);

  [[nodiscard]] bool is_any_asleep() const { return woken_ < started_; }
  [[nodiscard]] bool is_any_over() const { return !over_.empty(); }

  /// Lets the thread go on whose sleep was over first.
  void wake_one();

 private:
  faults::Trial& trial_;
  ResidentJvm& jvm_;
  std::string ticket_;
  sim::Signal& changed_;
  std::size_t started_ = 0;
  std::size_t woken_ = 0;
  std::deque<std::size_t> over_;
};

}  // namespace revenant::scenarios
