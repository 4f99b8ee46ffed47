#pragma once

#include "scenarios/campaign/checkpoint.h"
#include "scenarios/runner/episodes.h"

namespace revenant::scenarios {

struct CampaignOptions : WorkOptions {
  std::optional<sim::Duration> time{};
  std::optional<faults::Shard> shard{};
  bool resume = false;
  std::optional<std::uint64_t> episode{};  ///< These two are for the guided search.
  std::optional<std::string> corpus{};     ///< A folder.
};

struct CampaignResult {
  reports::Reports reports;
  std::string remarks{};  ///< For standard error.
  /// Removes the checkpoints of a search that has ended. Call it once the reports are printed.
  std::function<void()> clean_up{};
  std::shared_ptr<InterruptTrap> trap{};  ///< So that Ctrl-C cuts no report short.
};

/// What `run`, `explore` and `fuzz` share: their pace and shard, Ctrl-C and checkpoints, and what
/// becomes of a failure.
class Campaign {
 public:
  using Search = std::function<reports::Report(const SweepOptions&, const CheckpointHooks&)>;

  struct Target {
    Inputs inputs;
    const System& system;
    std::string origin;  ///< The scenario's file, if it has one.
    std::string out;
    reports::SweepIdentity identity;  ///< Beside the options that all three commands have.
  };

  struct GuidedTarget {
    faults::ScenarioSupply supply;
    std::function<reports::Report(reports::Summary)> describe;
    std::function<std::string(faults::SeedRange)> command_for;  ///< The line that runs just those.
  };

  /// Without a count of `seeds`, a time limit ends it, or else `usual_count`. Throws `BadInput`.
  Campaign(const CampaignOptions& options, SeedOptions seeds, std::uint64_t usual_count);

  [[nodiscard]] faults::SeedRange seeds() const { return sweep_options_.seeds; }

  /// Runs `search`, and then saves a case for each failure in its report, which it returns.
  reports::Report& conduct(const Target& target, const Search& search);

  /// The same for the guided search, with its corpus.
  reports::Report& conduct(Target target, const GuidedTarget& search);

  [[nodiscard]] CampaignResult conclude(bool is_list = false) &&;

 private:
  [[nodiscard]] reports::SweepIdentity identity_of(const Target& target) const;

  const CampaignOptions& options_;
  bool is_open_ended_;
  SweepOptions sweep_options_;
  bool had_out_folder_;
  std::vector<Checkpoint> checkpoints_;
  std::vector<std::function<void()>> corpus_writes_;  ///< They wait until nothing can be resumed.
  CampaignResult result_;
};

}  // namespace revenant::scenarios
