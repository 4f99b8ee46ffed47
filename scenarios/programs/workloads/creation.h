#pragma once

#include "scenarios/programs/actor/program_actor.h"

namespace revenant::scenarios {

struct Creation {
  std::vector<SentRequest> writes;
  std::set<std::string> unimplemented{};  ///< These two are as in `sim::History`.
  std::set<std::string> caveats{};
};

/// The writes by which the current `ProgramRun`'s program creates a table, in its step `create`.
/// They are made in a world of their own, and so are the same for every seed. Unless they depend
/// on a run, through its scratch folder, another service or the real clock, they are made once for
/// a sandbox. Throws `faults::ProgramBroke` and `faults::StartOver`.
[[nodiscard]] Creation creation_of(sim::StoreKind store, const faults::Json& details,
                                   const faults::Json& arguments);

/// Sends them again, none before its time. Blocks.
void repeat_creation(sim::Process& process, sim::HostId store, const Creation& creation);

}  // namespace revenant::scenarios
