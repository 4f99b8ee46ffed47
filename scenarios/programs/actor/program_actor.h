#pragma once

#include "faults/input/json_value.h"
#include "faults/workload/verdict.h"
#include "scenarios/programs/actor/request_loop.h"

namespace revenant::scenarios {

/// The program has exited by itself.
struct ProgramExited : faults::ProgramBroke {
  ProgramExited(const std::string& message, std::string line)
      : ProgramBroke(message), last_line(std::move(line)) {}

  std::string last_line;  ///< Of its standard error.
};

/// One process of the current `ProgramRun`'s program, as an actor of the simulation. Its requests
/// become calls under the fiber that asks it for a step, and so have that fiber's stamp. Destroying
/// it, as a crash does, kills the process.
class ProgramActor : sim::Pinned {
 public:
  /// Takes an answer apart, and throws `BadInput` if it makes no sense.
  using Reader = std::function<void(const faults::JsonValue&)>;

  /// The process starts with the first step. `details` go into its first message, and have at
  /// least the keys "actor" and "role".
  ProgramActor(sim::Process& process, sim::HostId store, const faults::Json& details);
  ~ProgramActor();

  /// Has the program run the step `name`, after any that it is in. Blocks for the calls that it
  /// makes. Returns the error that it answers with, or else shows `read` the answer. Throws
  /// `faults::ProgramBroke` and `faults::StartOver`.
  [[nodiscard]] tl::expected<void, std::string> step(const std::string& name,
                                                     const faults::Json& arguments,
                                                     const Reader& read = {});

  /// Has the next steps take place in the scope `label`, and not in that of their names. Random
  /// parts are numbered afresh there, so that its points do not depend on earlier steps.
  void enter(std::string label);

  /// Starts the process before any step, and shows `read` its answer to the first message.
  void start(const Reader& read = {});

  /// Ends the actor, and leaves its process to one that calls `take_over` in place of `start`. That
  /// may be in another world, but its uptime must not be less.
  [[nodiscard]] std::unique_ptr<LiveProgram> hand_over();
  void take_over(std::unique_ptr<LiveProgram> live);

  /// For the role "reader": a file that it has read, which earlier actors changed, and which lies
  /// outside the run's folders. Empty if there is none.
  [[nodiscard]] std::string file_from_earlier_actors() const;

  Traffic traffic;

 private:
  [[nodiscard]] bool launch(sim::Random random, const Reader& read);
  void stop();
  tl::expected<void, std::string> converse(const std::string& name, const faults::Json& arguments,
                                           const Reader& read);
  [[noreturn]] void convict(const std::string& name, const std::string& what) const;

  sim::Process& process_;
  sim::HostId store_;
  ProgramRun& run_ = ProgramRun::current();
  std::unique_ptr<faults::Json> details_;
  std::string label_;
  KeyNames names_{run_.program.random_parts};
  std::unique_ptr<LiveProgram> live_;
  std::optional<RequestLoop> loop_;
  bool is_forked_ = false;
  bool is_in_step_ = false;
  sim::Signal step_ended_;
  sim::FiberGroup between_steps_{process_};
};

}  // namespace revenant::scenarios
