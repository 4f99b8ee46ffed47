#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "faults/workload/workload.h"
#include "reports/story/trace.h"
#include "scenarios/runner/wire.h"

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
  bool wants_portrait = false;
  bool wants_chrome_trace = false;
};

/// Runs one case in a child process, twice to check its determinism, and tells its story.
[[nodiscard]] Parcel replay(const faults::Workload& workload, const ReplayOptions& options);

}  // namespace revenant::scenarios
