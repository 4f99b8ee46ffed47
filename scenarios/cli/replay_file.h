#pragma once

#include <optional>
#include <string>

#include "reports/formats/text_report.h"
#include "scenarios/cli/server_commands.h"

namespace revenant::scenarios {

struct Replayed {
  reports::Report report;
  reports::Telling telling;
  std::optional<ServerReplay> on_server;
};

/// Runs the case at `path` again, or a scenario's `--seed`, and writes the files that `arguments`
/// ask for. Throws `BadInput`.
[[nodiscard]] Replayed replay_file(const std::string& path, const Arguments& arguments,
                                   const Registry& registry);

}  // namespace revenant::scenarios
