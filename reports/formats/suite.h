#pragma once

#include <array>
#include <string>
#include <vector>

#include "reports/results/report.h"

namespace revenant::reports {

/// How one case of a regression suite went.
struct CaseResult {
  /// From the best to the worst.
  enum class Kind : std::uint8_t { passes, stale, fails, breaks, unreadable };

  std::string path;
  Kind kind = Kind::passes;
  std::string message{};
  std::string details{};  ///< All that its own replay prints.

  /// From the report of its replay. `headline` is the property to speak of, if it was broken.
  [[nodiscard]] static CaseResult of(std::string path, const Report& report,
                                     const std::string& headline);
};

inline constexpr std::array<std::string_view, 5> kCaseResultNames{"passes", "stale", "fails",
                                                                  "breaks", "unreadable"};

/// That of the worst case.
[[nodiscard]] ExitStatus suite_status(const std::vector<CaseResult>& cases, bool interrupted);

/// A line for each case, and their count by result.
[[nodiscard]] std::string suite_text(const std::vector<CaseResult>& cases, bool interrupted);

}  // namespace revenant::reports
