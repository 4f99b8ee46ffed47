#pragma once

#include <memory>
#include <vector>

#include "engine/planner/fragment.h"
#include "scenarios/query/scenario.h"
#include "sim/storage/store_host.h"

namespace revenant::scenarios {

/// The query engine as a workload. Planning, encoding and the reference answer are done once, here.
class QueryWorkload final : public faults::SimulatedWorkload {
 public:
  explicit QueryWorkload(const Scenario& scenario);

  /// The reference evaluator's.
  [[nodiscard]] const properties::Answer& answer() const { return obligation_.answer; }

  /// The name of the file that holds the output table among a run's artifacts.
  [[nodiscard]] std::string dump_name() const {
    return model::escape_path_component(obligation_.table) + ".csv";
  }

 private:
  [[nodiscard]] faults::Terrain terrain(const sim::KnobValues& knobs) const override;
  [[nodiscard]] sim::Outcome perform(faults::Trial& trial) const override;
  [[nodiscard]] std::int64_t floor_of(const sim::Knob& knob) const override;

  void store_tables(const Scenario& scenario);
  void judge(faults::Trial& trial, sim::HostId store, sim::Outcome& outcome) const;

  std::size_t workers_;
  sim::StoreKind store_;
  engine::CommitterChoice committer_;
  properties::Properties checked_;
  std::shared_ptr<const engine::Fragment> fragment_;
  std::vector<sim::StoredFile> files_;
  properties::Obligation obligation_;
  std::size_t input_rows_ = 0;
  std::size_t input_bytes_ = 0;
};

}  // namespace revenant::scenarios
