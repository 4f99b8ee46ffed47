#pragma once

#include "scenarios/cli/checkpoint.h"
#include "scenarios/cli/commands.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios {

/// What `run`, `explore` and `fuzz` share: their pace and shard, Ctrl-C and checkpoints, and what
/// becomes of a failure.
class Campaign {
 public:
  using Search = std::function<reports::Report(const SweepOptions&, const Journal&)>;

  struct Target {
    const Inputs& inputs;
    const Scenario& scenario;
    const Arguments& arguments;
    reports::SweepIdentity identity;  ///< Beside the options that all three commands have.
  };

  /// Throws `BadInput` for a bad option.
  Campaign(const Arguments& arguments, SeedRange seeds);

  /// Runs `search`, and then saves a case for each failure in its report.
  void conduct(const Target& target, const Search& search);

  [[nodiscard]] reports::Report& last_report() { return reports_.all.back(); }

  /// Once the result is printed, the checkpoints of a sweep that has ended are removed.
  [[nodiscard]] CommandResult conclude(bool is_list = false);

 private:
  [[nodiscard]] reports::SweepIdentity identity_of(const Target& target) const;

  const Arguments& arguments_;
  SweepOptions pace_;
  bool had_out_folder_;
  std::optional<InterruptTrap> trap_;
  reports::Reports reports_;
  std::vector<Checkpoint> checkpoints_;
  std::string remarks_;
};

}  // namespace revenant::scenarios
