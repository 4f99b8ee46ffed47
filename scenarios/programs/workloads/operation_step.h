#pragma once

#include "scenarios/programs/actor/program_actor.h"
#include "scenarios/programs/workloads/table_workload.h"

/// One operation of a writer, as a step of the protocol.
namespace revenant::scenarios {

/// With its rows, and not begun yet.
[[nodiscard]] properties::TableOperation operation_for(const PlannedOperation& planned,
                                                       const Declaration& declaration);

/// "upsert-3 upserts the keys 1, 2"
[[nodiscard]] std::string describe(const properties::TableOperation& operation);

/// Has `writer` do it, and returns its outcome or error. It blocks and throws as a step does.
[[nodiscard]] tl::expected<properties::TableOperation::Claim, std::string> ask_for(
    const properties::TableOperation& operation, const model::Schema& schema, ProgramActor& writer);

}  // namespace revenant::scenarios
