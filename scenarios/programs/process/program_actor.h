#pragma once

#include "faults/input/json_value.h"
#include "scenarios/programs/process/key_names.h"
#include "scenarios/programs/process/live_program.h"
#include "sim/cluster/process.h"

namespace revenant::scenarios {

/// One process of a real program, as an actor of the simulation. Virtual time stands still while
/// it runs; its requests become calls of the fiber that asks it for a step, and so have that
/// fiber's stamp. Destroying it, as a crash does, kills the process.
class ProgramActor : sim::Pinned {
 public:
  /// Takes an answer apart, and throws `BadInput` if it makes no sense.
  using Reader = std::function<void(const faults::JsonValue&)>;

  /// The process starts with the first step. `details` go into its first message, and have at
  /// least the keys "actor" and "role". `program` must outlive the actor.
  ProgramActor(sim::Process& process, sim::HostId store, const ProgramSpec& program,
               const faults::Json& details);
  ~ProgramActor();

  /// Has the program run the step `name`, after any that it is in. Blocks for the calls that it
  /// makes. Returns the error that it answers with, or else shows `read` the answer. Throws
  /// `faults::ProgramBroke`.
  [[nodiscard]] tl::expected<void, std::string> step(const std::string& name,
                                                     const faults::Json& arguments,
                                                     const Reader& read = {});

 private:
  void start();
  tl::expected<void, std::string> converse(const std::string& name, const faults::Json& arguments,
                                           const Reader& read);
  std::string serve_until_answered(const std::string& name);
  void slow_down_polling();
  void serve_batch();
  [[noreturn]] void convict(const std::string& name, const std::string& what) const;

  sim::Process& process_;
  sim::HostId store_;
  const ProgramSpec& program_;
  std::unique_ptr<faults::Json> details_;
  KeyNames names_;
  std::unique_ptr<LiveProgram> live_;
  std::map<std::string, std::int64_t> repeats_;  ///< Of each request, in this step.
  bool is_in_step_ = false;
  sim::Signal step_ended_;
};

}  // namespace revenant::scenarios
