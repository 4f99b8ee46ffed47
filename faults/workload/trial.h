#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "faults/plan/case.h"
#include "faults/plan/executor.h"
#include "properties/core/property.h"

namespace revenant::faults {

/// One world with its faults, taken through the phases of a run: perhaps a `prologue`, `play`
/// (faults, then calm), `drain`, any number of `epilogue`s, and `conclude`.
class Trial : sim::Pinned {
 public:
  using Program = std::function<void(sim::Process&)>;

  /// How long the phases took.
  struct Spans {
    sim::Duration main{};  ///< Zero if it never ended.
    sim::Duration longest_other{};
  };

  /// How long to wait once faults have stopped: ten times the sum of the longest time-out and what
  /// the phase takes without faults, counting no less than the main program does.
  struct Deadlines {
    sim::Duration longest_timeout{};
    /// Asked only if it matters. It is unset in the run that measures them, which waits for as long
    /// as little happens.
    std::function<Spans()> fault_free_spans{};
    std::function<void()> on_progress{};  ///< See `RunHooks`.
  };

  /// `make_generator` makes the source of faults for a case without a plan.
  Trial(const Case& chosen, sim::Recording recording, Deadlines deadlines,
        const std::function<std::unique_ptr<FaultGenerator>(sim::World&)>& make_generator);

  [[nodiscard]] const Case& chosen() const { return case_; }
  [[nodiscard]] sim::World& world() { return world_; }
  [[nodiscard]] Executor& executor() { return executor_; }

  /// Runs `program` in the scope `label`, before any fault point. Calm comes that much later.
  void prologue(sim::Host& host, std::string_view label, Program program);

  /// Runs `main` on `host` under faults. Calm comes at the case's time, or when `main` ends.
  void play(sim::Host& host, Program main);

  /// A program has seen one job to its end, and the next gets as long again.
  void reset_deadline();

  /// Says that the run is not hung, however long it takes.
  void show_progress() const {
    if (deadlines_.on_progress) deadlines_.on_progress();
  }

  [[nodiscard]] const Spans& spans() const { return spans_; }

  /// Lets everything that is still running or in flight run out.
  void drain();

  /// Runs `program` in the scope `label`, without faults, and drains again.
  void epilogue(sim::Host& host, std::string_view label, Program program);

  /// Ends the run. If a phase did not end in time, the outcome breaks `live` and says who waits
  /// for whom.
  [[nodiscard]] properties::Outcome conclude();

  /// Runs `phases` and concludes. No fiber outlasts this call even if they throw, so fibers may
  /// refer to the caller's locals.
  [[nodiscard]] properties::Outcome conduct(const std::function<void()>& phases);

  /// Whether a phase did not end in time. The later ones are then skipped.
  [[nodiscard]] bool is_stuck() const { return stuck_.has_value(); }

  /// Whether any fault has struck so far.
  [[nodiscard]] bool was_attacked() const {
    return executor_.unreached().size() < executor_.plan().size();
  }
  [[nodiscard]] bool was_attacked(FaultKind kind) const;

  /// Whether one of them could take a host out of service.
  [[nodiscard]] bool has_lost_host() const;

  /// Whether one of them ends after a time.
  [[nodiscard]] bool has_met_timed_fault() const;

  void ask_for_page_details() { wants_page_details_ = true; }
  [[nodiscard]] bool wants_page_details() const { return wants_page_details_; }

  /// For a run that only measures, so that costly judges can be left out.
  void waive_verdict() { is_judged_ = false; }
  [[nodiscard]] bool is_judged() const { return is_judged_; }

 private:
  void start(sim::Host& host, std::string_view label, Program program);
  sim::Scheduler::Stop run_to_deadline();
  sim::Scheduler::Stop run_until(sim::Instant deadline);
  sim::Scheduler::Stop run_overtime(sim::Instant deadline);
  void await_program(std::string_view what);
  void give_up(std::string_view what);

  Case case_;
  Deadlines deadlines_;
  bool program_running_ = false;
  bool wants_page_details_ = false;
  bool is_judged_ = true;
  sim::Instant waits_since_;
  std::uint64_t events_before_wait_ = 0;
  sim::World world_;
  std::unique_ptr<FaultGenerator> fault_generator_;
  Executor executor_;
  bool has_played_ = false;
  Spans spans_;
  std::optional<std::string> stuck_;
};

}  // namespace revenant::faults
