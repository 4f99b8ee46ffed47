#pragma once

#include "faults/workload/trial.h"
#include "properties/core/obligation.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/query/run/deployment.h"
#include "scenarios/query/run/exports.h"
#include "scenarios/query/run/obligations.h"
#include "scenarios/query/run/query_fault_surface.h"
#include "sim/storage/stores.h"

/// The query engine as a workload. Encoding and the reference answers are done once, here.
namespace revenant::scenarios {

class QueryWorkload : public faults::SimulatedWorkload {
 public:
  explicit QueryWorkload(const QueryScenario& scenario);

  [[nodiscard]] const Obligations& obligations() const { return obligations_; }
  [[nodiscard]] const std::vector<sim::StoredFile>& initial_files() const { return initial_store_; }

  [[nodiscard]] const Exports& exports() const { return exports_; }

 protected:
  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override;

 private:
  [[nodiscard]] faults::FaultSurface fault_surface(const sim::KnobValues& knobs) const override {
    return fault_surface_.under(knobs);
  }
  [[nodiscard]] std::int64_t floor_of(const sim::Knob& knob) const override;

  [[nodiscard]] std::vector<const properties::Obligation*> owed_by(const Submissions& jobs) const;
  void measure(const QueryScenario& scenario);
  [[nodiscard]] properties::RunContext run_context_of(faults::Trial& trial,
                                                      const DeployedRun& deployed) const;
  void judge_jobs(const Submissions& jobs, const properties::RunContext& run,
                  const faults::Trial& trial, const properties::Properties& judged,
                  properties::Outcome& outcome) const;
  sim::StoreKind store_;
  engine::CommitterChoice committer_;
  std::shared_ptr<const engine::CommitterType> program_committer_;
  std::shared_ptr<const ProgramSpec> program_;
  properties::Properties checked_;
  Script script_;
  QueryFaultSurface fault_surface_;
  bool has_relations_;
  properties::StoredFiles files_;
  std::vector<sim::StoredFile> initial_store_;  ///< The same, as a store takes them.
  Obligations obligations_;
  Exports exports_;
  std::size_t input_rows_ = 0;
  std::size_t input_bytes_ = 0;
  std::size_t rows_written_ = 0;  ///< The most in one write; for a temporary table, as estimated.
  std::size_t values_written_ = 0;
  bool may_meet_rate_limit_ = false;
};

/// The jobs of a program that has its own table format are judged through its step `read`.

/// Throws `BadInput` if a reader could not give all the rows of `job` in one answer.
void require_readable(const properties::Obligation& job);

/// Reads every state of each job's table, once the trial is over, and judges them.
[[nodiscard]] properties::Judgements judge_program_tables(
    std::span<const properties::Obligation* const> jobs, const faults::Trial& trial,
    sim::StoreAddress store, std::span<const sim::StoredFile> initial_files,
    properties::Outcome& outcome);

}  // namespace revenant::scenarios
