#pragma once

#include "scenarios/campaign/campaign.h"
#include "scenarios/campaign/output_kind.h"
#include "scenarios/campaign/replay_file.h"

namespace revenant::scenarios {

struct CommandResult {
  std::string output;
  reports::ExitStatus status = reports::ExitStatus::as_expected;
  std::vector<std::string> violated{};  ///< The properties that a sweep or a replay broke.
  std::string errors{};                 ///< For standard error.
  std::string failing_seeds{};          ///< Goes there too if `output` cannot be written.
  std::function<void()> when_printed{};
  std::string annotations{};  ///< Commands for GitHub Actions, which nothing else may pass for.
};

struct PrintOptions {
  bool json = false;
  bool verbose = false;
  /// A test decides for itself what a failed sweep means, and the merge speaks for its shards.
  bool tells_github = true;
};

/// These write what `--html` and `--junit` ask for, tell GitHub Actions if this runs there, and
/// return what to print. A file that cannot be written is told there, and the status is then not 0.
[[nodiscard]] CommandResult print_campaign(const CampaignResult& campaign, const OutputFiles& files,
                                           PrintOptions options);

/// Replays first. Throws `BadInput`.
[[nodiscard]] CommandResult print_replay(const ReplayRequest& request, const Registry& registry,
                                         PrintOptions options);

void write_report_file(const std::string& path, const OutputKind& kind, const std::string& content,
                       CommandResult& result);

/// The status when a real server showed no difference, and `otherwise` is the command's own.
[[nodiscard]] reports::ExitStatus status_after(const conformance::ServerSession& session,
                                               reports::ExitStatus otherwise);

}  // namespace revenant::scenarios
