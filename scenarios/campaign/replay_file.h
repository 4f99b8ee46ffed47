#pragma once

#include "reports/formats/suite.h"
#include "reports/formats/text_report.h"
#include "scenarios/campaign/options.h"
#include "scenarios/conformance/server_replay.h"
#include "scenarios/runner/replay.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {

/// A real S3 server, as the user names it.
struct ServerOptions {
  std::optional<std::string> url{};
  std::string bucket{};
  std::string region = "us-east-1";

  /// Throws `BadInput`.
  [[nodiscard]] conformance::Endpoint endpoint() const {
    return conformance::Endpoint::parse(url.value(), bucket, region);
  }
};

struct ReplayRequest : WorkOptions {
  std::vector<std::string> paths;  ///< Cases or folders of them, or one scenario.
  std::optional<std::uint64_t> seed{};
  ReplayOptions view{};  ///< All but which run to make.
  std::optional<std::uint64_t> nearby{};
  bool allow_command = false;
  ServerOptions server{};
};

struct Replayed {
  reports::Report report;
  reports::ReplayStory replay_story;
  std::optional<conformance::ServerReplay> on_server{};
  std::vector<std::string> written_directories{};  ///< On that server.

  [[nodiscard]] reports::CaseResult result(const std::string& path) const;
};

/// Runs the case at `path` again, or a scenario's seed, and writes the files that `request` asks
/// for. Throws `BadInput`.
[[nodiscard]] Replayed replay_file(const std::string& path, const ReplayRequest& request,
                                   const Registry& registry);

struct ReplayedSuite {
  reports::Report total;
  std::vector<reports::CaseResult> cases{};
};

/// Replays each of the cases `paths`. Throws `BadInput` only for an option that needs a single
/// file.
[[nodiscard]] ReplayedSuite replay_suite(const std::vector<std::string>& paths,
                                         const ReplayRequest& request, const Registry& registry);

}  // namespace revenant::scenarios
