#pragma once

#include "scenarios/programs/process/program_spec.h"
#include "scenarios/programs/process/standard_streams.h"

namespace revenant::scenarios {

/// The sole use of one of a sandbox's JVMs, for as long as this lives. The JVMs stay for as long as
/// the sandbox, so a command starts only as many as it has runs at a time.
struct JvmLease {
  /// Takes one that is free, or starts one. Throws `std::runtime_error` if the system refuses.
  explicit JvmLease(const ProgramSpec& program);

  /// Says that a new one has answered the step `load`. Until then no later lease takes it.
  void mark_loaded();

  pid_t process = 0;
  std::filesystem::path folder;
  std::optional<StandardStreams> streams;  ///< It is always there.
  std::string user;                        ///< Its own name at the endpoint.
  bool is_loaded = false;

 private:
  void start();

  const ProgramSpec& program_;
  std::string slot_;
  Descriptor lock_;
};

}  // namespace revenant::scenarios
