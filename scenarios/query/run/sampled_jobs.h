#pragma once

#include "faults/workload/trial.h"
#include "properties/core/obligation.h"
#include "properties/history/sampled_writes.h"
#include "scenarios/programs/process/program_spec.h"

namespace revenant::scenarios {

/// The jobs of a program that has its own table format are judged through its step `read`.

/// Throws `BadInput` if a reader could not give all the rows of `job` in one answer.
void require_readable(const properties::Obligation& job);

/// Reads each job's table, as an epilogue of the trial, and adds it to `tables`.
void sample_tables(std::span<const properties::Obligation* const> jobs, faults::Trial& trial,
                   sim::HostId store, const ProgramSpec& program,
                   std::vector<properties::SampledTable>& tables);

}  // namespace revenant::scenarios
