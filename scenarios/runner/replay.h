#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "faults/workload/workload.h"
#include "reports/results/summary.h"
#include "reports/story/story.h"

namespace revenant::scenarios {

struct ReplayOptions {
  enum class View : std::uint8_t { story, events, points };
  sim::Seed seed{};
  std::optional<faults::Case> stored{};  ///< If absent, the case that the seed stands for.
  std::string property{};                ///< The violation to tell, if the run has it.
  View view = View::story;
  reports::TraceFilter filter{};
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  bool in_process = false;  ///< For a debugger. A crash or a hang is then this process's own.
  sim::EventId stop_at{};   ///< See `sim::Recorder::stop_at`.
  bool wants_page_body = false;
  bool wants_chrome_trace = false;
};

struct ReplayResult {
  reports::Summary summary{};
  std::string headline{};  ///< The property that `story` is about.
  reports::Story story{};
  std::vector<properties::Artifact> artifacts{};
  std::string refusal{};  ///< What is wrong with the options, if only the run could tell.
  reports::RunPage page_body{};
  std::string chrome_trace{};
};

/// Runs one case in a child process, twice to check its determinism, and tells its story.
[[nodiscard]] ReplayResult replay(const faults::Workload& workload, const ReplayOptions& options);

}  // namespace revenant::scenarios
