#pragma once

#include "scenarios/cli/commands.h"
#include "scenarios/cli/reporting.h"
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

  /// Removes the checkpoints, unless it was interrupted.
  [[nodiscard]] CommandResult conclude(bool is_list = false);

 private:
  [[nodiscard]] reports::SweepIdentity identity_of(const Target& target) const;
  [[nodiscard]] std::filesystem::path checkpoint_of(const reports::SweepIdentity& identity) const;

  const Arguments& arguments_;
  SweepOptions pace_;
  bool had_out_folder_;
  std::optional<InterruptTrap> trap_;
  reports::Reports reports_;
  std::vector<std::filesystem::path> checkpoints_;
};

/// The scenario and the rows of its tables.
[[nodiscard]] reports::SweepIdentity identify(const Loaded& loaded, const char* command);

}  // namespace revenant::scenarios
