#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "properties/core/job_records.h"
#include "scenarios/query/load/query_scenario.h"

namespace revenant::scenarios {

/// What the jobs of a scenario owe.
class Obligations {
 public:
  /// `files` are those of the scenario's tables. Throws `BadInput` if an answer is too large.
  Obligations(const QueryScenario& scenario, const properties::StoredFiles& files);

  /// An answer that depends on the run is only a guess here.
  [[nodiscard]] const std::vector<properties::Obligation>& all() const { return all_; }

  /// Of the job that the fault `second-job` starts, if the scenario has one. Its answer is left
  /// out: it is the first job's.
  [[nodiscard]] const std::optional<properties::Obligation>& second_job() const {
    return second_job_;
  }

  [[nodiscard]] const std::vector<properties::Replacement>& replacements() const {
    return replacements_;
  }

  /// What job `index`, which has these `records`, owes in one run, if that differs from `all()`.
  /// It does if a replacement failed or was still running, so that the job opened another version
  /// of a relation; and if it reads the "$path" of a table written in the run, which names
  /// attempts. So it may for all that read what such a job wrote. The answer then comes from the
  /// true files.
  [[nodiscard]] std::optional<properties::Obligation> in_run(
      std::size_t index, const properties::Records& records, const sim::History& history,
      const properties::RunContext& run_context) const;

 private:
  struct Assumptions {
    model::Statement statement;
    std::map<std::string, model::RelationVersion> versions{};  ///< Of the relations that it reads.
    bool depends_on_run = false;
    bool may_differ = false;  ///< For that reason, or since it reads a relation that is replaced.
  };

  void note_assumptions(const QueryScenario& scenario);

  model::Catalog catalog_;
  engine::Replaces replaces_;
  std::vector<Assumptions> assumed_;
  std::vector<properties::Obligation> all_;
  std::optional<properties::Obligation> second_job_;
  std::vector<properties::Replacement> replacements_;
};

}  // namespace revenant::scenarios
