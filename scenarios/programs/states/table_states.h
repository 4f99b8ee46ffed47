#pragma once

#include "faults/workload/trial.h"
#include "properties/core/property.h"
#include "scenarios/programs/states/frozen_store.h"

namespace revenant::scenarios {

/// The stamp under which an operation makes its requests. No author of the engine has it.
[[nodiscard]] constexpr sim::Stamp stamp_of(properties::OperationId operation) {
  return sim::Stamp{sim::raw(operation) + 1};
}

/// Whether the states of this run are worth reading: one of `checked` goes by them, and it can.
[[nodiscard]] bool reads_states(const faults::Trial& trial, const properties::Properties& checked,
                                const properties::Outcome& outcome);

/// Fills in the states of `history`: that after the event `from`, and one for each later change of
/// the store that could alter what a reader gets. Throws as `FrozenStore::read` does.
void read_states(const ProgramTable& table, sim::EventId from, properties::TableHistory& history,
                 properties::Outcome& outcome);

/// Judges `history`, and sets the program's known findings aside. Adds to `outcome` what its story
/// and page show of the table.
void judge_states(const ProgramTable& table, const properties::TableHistory& history,
                  const faults::Trial& trial, properties::Outcome& outcome,
                  properties::Judgements& judgements);

}  // namespace revenant::scenarios
