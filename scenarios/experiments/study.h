#pragma once

#include "reports/study/study.h"
#include "scenarios/campaign/options.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {

struct StudyRequest : WorkOptions {
  std::string path;
  std::vector<std::string> vary;  ///< Each is KEY=A,B.
  SeedOptions seeds;
  std::optional<std::string> baseline;
  std::optional<std::string> plots;  ///< A folder.
};

/// Runs the same seeds at each point of the grid, and writes the files that `request` asks for.
/// Throws `BadInput` before it has run anything.
[[nodiscard]] reports::Study run_study(const StudyRequest& request, const Registry& registry);

}  // namespace revenant::scenarios
