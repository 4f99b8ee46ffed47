#pragma once

#include "scenarios/programs/actor/key_names.h"
#include "scenarios/programs/actor/program_run.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios {

/// One half of a committer in the current `ProgramRun`'s JVM. The requests of its step become calls
/// of the fiber that asks for the step, and those of other threads get a scope for each file. So
/// its fault points have the names of a built-in committer's. Destroying it, as a crash does, makes
/// all its further requests fail.
class JvmActor : sim::Pinned {
 public:
  /// `details` go with every step.
  JvmActor(sim::Process& process, sim::HostId store, Form details)
      : process_(process), store_(store), details_(std::move(details)) {}
  ~JvmActor();

  /// Has it run the step `name`, after any that it is in. Blocks for the calls that it makes.
  /// Throws `faults::ProgramBroke`.
  [[nodiscard]] sim::Result<Form> step(const std::string& name, Form arguments = {});

  std::string last_error;  ///< The exception of the last step that has failed.

 private:
  void end_abandoned_step();
  [[nodiscard]] Form serve_until(const std::string& ticket);
  void end_sleep(std::optional<Form>& notice);
  [[nodiscard]] ServedResponse serve(ReceivedRequest request);

  sim::Process& process_;
  sim::HostId store_;
  Form details_;
  ProgramRun& run_ = ProgramRun::current();
  std::shared_ptr<ResidentJvm> jvm_;  ///< These two are empty until the first step.
  std::string user_;
  KeyNames names_;
  bool is_in_step_ = false;
  bool has_abandoned_a_step_ = false;
  sim::Signal step_ended_;
};

/// MapReduce numbers a later job attempt's tasks from a multiple of this.
inline constexpr std::uint32_t kAttemptsOfAJobAttempt = 1000;

/// `text` with the ids of Hadoop's tasks and attempts spelled as the built-in committers spell
/// them.
[[nodiscard]] std::string with_engine_ids(std::string text);

}  // namespace revenant::scenarios
