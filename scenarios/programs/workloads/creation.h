#pragma once

#include "scenarios/programs/actor/program_actor.h"
#include "scenarios/programs/workloads/declaration.h"

/// What the current `ProgramRun`'s program does before a run. That happens in a world of its own,
/// and so is the same for every seed. All of it throws `faults::ProgramBroke` and
/// `faults::StartOver`.
namespace revenant::scenarios {

inline constexpr const char* kSharedTable = "warehouse/table";

/// It is asked once for a sandbox.
[[nodiscard]] Declaration declaration_of(sim::StoreKind store);

/// The same if some run has asked for it. It starts nothing.
[[nodiscard]] std::optional<Declaration> known_declaration(const ProgramSpec& program);

struct Creation {
  std::vector<SentRequest> writes;
  std::set<std::string> unimplemented;  ///< These two are as in `sim::History`.
  std::set<std::string> caveats;
};

/// The writes by which it creates a table in the step `create`, and then does `initial` if there is
/// one. Unless they depend on a run, through its scratch folder, another service or the real clock,
/// they are made once for a sandbox.
[[nodiscard]] Creation creation_of(sim::StoreKind store, const Declaration& declaration,
                                   const properties::TableOperation* initial);

/// Makes those writes in the current run, each at its time. Blocks.
void repeat_creation(sim::Process& process, sim::HostId store, const Creation& creation);

}  // namespace revenant::scenarios
