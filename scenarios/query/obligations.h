#pragma once

#include "properties/obligation.h"
#include "scenarios/query/scenario.h"
#include "sim/history/history.h"

namespace revenant::scenarios {

/// What the jobs of a scenario owe.
class Obligations {
 public:
  /// `files` are those of the scenario's tables. Throws `BadInput` if an answer is too large.
  Obligations(const Scenario& scenario, const properties::StoredFiles& files);

  /// An answer that depends on the run is only a guess here.
  [[nodiscard]] const std::vector<properties::Obligation>& all() const { return all_; }

  /// Of the job that the fault `second-job` starts, if the scenario has one.
  [[nodiscard]] const std::optional<properties::Obligation>& second_job() const {
    return second_job_;
  }

  [[nodiscard]] const std::vector<properties::Replacement>& replacements() const {
    return replacements_;
  }

  /// What job `index` owes in one run, if that differs from `all()`. It does from the first
  /// statement on that reads a hidden column and a table written in the run, whose files are named
  /// after attempts. Its answer then comes from the files that were there when it began.
  [[nodiscard]] std::optional<properties::Obligation> in_run(
      std::size_t index, const sim::History& history,
      const properties::Circumstances& circumstances) const;

 private:
  [[nodiscard]] properties::Answer answer_from(const properties::StoredFiles& files,
                                               const model::Statement& statement,
                                               model::ReaderRule reader) const;
  void add_second_job(const Job& job);

  model::Catalog catalog_;
  std::vector<model::Statement> statements_;
  std::vector<properties::Obligation> all_;
  std::optional<properties::Obligation> second_job_;
  std::vector<properties::Replacement> replacements_;
  std::size_t first_run_dependent_ = SIZE_MAX;
};

}  // namespace revenant::scenarios
