#pragma once

#include <filesystem>
#include <string>

#include "faults/workload/workload.h"
#include "reports/results/evidence.h"
#include "reports/results/matrix.h"
#include "reports/results/report.h"
#include "reports/story/story.h"

namespace revenant::reports {

/// All of a run's page that only the run can tell. It must be recorded in full, with page details.
[[nodiscard]] RunPage render_run(const faults::Run& run, const properties::Violation* violation);

/// The same for a run that crashed, hung or failed an assertion, and so left no history.
[[nodiscard]] RunPage render_run_error(const std::string& kind, const std::string& message,
                                       const std::optional<faults::Plan>& plan);

/// How to see the run again.
struct ReplayAdvice {
  std::string command;  ///< For a shell in the page's folder.
  std::string build;
  std::string file;                    ///< The case or scenario that it replays.
  std::vector<std::string> remarks{};  ///< On where the run comes from.
};

/// The links of these pages hold for a page at `path`.

[[nodiscard]] std::string failure_page(const RunPage& page_body, const ReplayAdvice& advice,
                                       const std::filesystem::path& path);
[[nodiscard]] std::string sweep_page(const Reports& reports, const std::filesystem::path& path);
[[nodiscard]] std::string matrix_page(const Matrix& matrix, const std::filesystem::path& path);

/// A longer run is drawn only up to shortly after its violation.
inline constexpr std::size_t kMostEventsDrawn = 250'000;

/// The JSON that assets/run.js describes, safe inside a script element.
[[nodiscard]] std::string diagram_data(const faults::Run& run,
                                       const properties::Violation* violation, const Story& story);

}  // namespace revenant::reports
