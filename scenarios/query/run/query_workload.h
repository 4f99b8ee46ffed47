#pragma once

#include "scenarios/query/load/scenario.h"
#include "scenarios/query/run/deployment.h"
#include "scenarios/query/run/exports.h"
#include "scenarios/query/run/obligations.h"
#include "scenarios/query/run/query_terrain.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

/// The query engine as a workload. Encoding and the reference answers are done once, here.

class QueryWorkload : public faults::SimulatedWorkload {
 public:
  explicit QueryWorkload(const Scenario& scenario);

  [[nodiscard]] const Obligations& obligations() const { return obligations_; }
  [[nodiscard]] const std::vector<sim::StoredFile>& initial_files() const { return initial_store_; }

  [[nodiscard]] const Exports& exports() const { return exports_; }

 protected:
  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override;

 private:
  [[nodiscard]] faults::Terrain terrain(const sim::KnobValues& knobs) const override {
    return terrain_.under(knobs);
  }
  [[nodiscard]] std::int64_t floor_of(const sim::Knob& knob) const override;

  [[nodiscard]] std::vector<const properties::Obligation*> owed_by(const Submissions& jobs) const;
  void measure(const Scenario& scenario);
  [[nodiscard]] properties::Circumstances circumstances_of(faults::Trial& trial,
                                                           const Performance& performance) const;
  void judge_jobs(const Submissions& jobs, const properties::Circumstances& run,
                  const faults::Trial& trial, const properties::Properties& panel,
                  properties::Outcome& outcome) const;
  sim::StoreKind store_;
  engine::CommitterChoice committer_;
  std::shared_ptr<const engine::CommitterType> program_committer_;
  std::shared_ptr<const ProgramSpec> program_;
  properties::Properties checked_;
  bool samples_tables_;
  Script script_;
  QueryTerrain terrain_;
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

}  // namespace revenant::scenarios
