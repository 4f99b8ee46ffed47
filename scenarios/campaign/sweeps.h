#pragma once

#include "scenarios/campaign/campaign.h"
#include "scenarios/campaign/options.h"
#include "scenarios/spec/scenario.h"

/// The commands `run`, `explore`, `fuzz` and `merge`. Each throws `BadInput` before it has run
/// anything.
namespace revenant::scenarios {

struct RunRequest : CampaignOptions {
  static constexpr std::uint64_t kUsualSeeds = 100;

  std::vector<std::string> paths;     ///< Scenarios, or folders of them.
  std::optional<std::string> text{};  ///< What stands in for the content of the only one.
  SeedOptions seeds{};
  bool is_guided = false;
};

struct ExploreRequest : CampaignOptions {
  std::string path;
  faults::ExploreOptions search;
};

struct FuzzRequest : CampaignOptions {
  SeedOptions seeds{};
};

[[nodiscard]] CampaignResult run_scenarios(const RunRequest& request, const Registry& registry);
[[nodiscard]] CampaignResult explore_scenario(const ExploreRequest& request,
                                              const Registry& registry);
[[nodiscard]] CampaignResult fuzz(const FuzzRequest& request, const Registry& registry);

/// The reports of the sweep whose shards printed the files `paths`, with their cases saved. If it
/// has found nothing, the folder `corpus` takes in what they have left there.
[[nodiscard]] CampaignResult merge_files(const std::vector<std::string>& paths,
                                         const std::optional<std::string>& corpus,
                                         const WorkOptions& options, const Registry& registry);

}  // namespace revenant::scenarios
