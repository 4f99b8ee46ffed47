#pragma once

#include "scenarios/query/deployment.h"
#include "scenarios/query/obligations.h"
#include "scenarios/query/scenario.h"
#include "sim/storage/store_host.h"

namespace revenant::scenarios {

/// The query engine as a workload. Encoding and the reference answers are done once, here.

class QueryWorkload : public faults::SimulatedWorkload {
 public:
  explicit QueryWorkload(const Scenario& scenario);

  [[nodiscard]] const Obligations& obligations() const { return obligations_; }
  [[nodiscard]] const std::vector<sim::StoredFile>& initial_files() const { return initial_store_; }

  /// The tables that the statements write, by the name of their file among a run's artifacts.
  [[nodiscard]] const std::map<std::string, model::TableInfo>& outputs() const { return outputs_; }

 protected:
  [[nodiscard]] sim::Outcome perform(faults::Trial& trial) const override;

 private:
  [[nodiscard]] faults::Terrain terrain(const sim::KnobValues& knobs) const override;
  [[nodiscard]] std::int64_t floor_of(const sim::Knob& knob) const override;

  void measure(const Scenario& scenario);
  [[nodiscard]] std::vector<std::string> jobs_that_outlive_a_loss() const;
  void judge(faults::Trial& trial, const Performance& performance, sim::Outcome& outcome) const;

  std::size_t workers_;
  sim::StoreKind store_;
  engine::CommitterChoice committer_;
  properties::Properties checked_;
  std::vector<SharedPlan> plans_;
  std::vector<std::size_t> steps_;  ///< How many of those run side by side in each.
  SharedPlan second_job_;
  properties::StoredFiles files_;
  std::vector<sim::StoredFile> initial_store_;  ///< The same, as a store takes them.
  Obligations obligations_;
  std::map<std::string, model::TableInfo> outputs_;
  std::size_t input_rows_ = 0;
  std::size_t input_bytes_ = 0;
  std::size_t rows_written_ = 0;  ///< The most in one write; for a temporary table, as estimated.
  std::size_t values_written_ = 0;
  bool may_meet_rate_limit_ = false;
};

}  // namespace revenant::scenarios
