#pragma once

#include <string>
#include <vector>

#include "reports/formats/suite.h"
#include "reports/results/report.h"

/// Results as a CI server wants them. Some check fails exactly if the exit status is not 0.
namespace revenant::reports {

struct Check {
  enum class Result : std::uint8_t { passed, skipped, failed, broken };

  std::string name;
  Result result = Result::passed;
  std::string message{};
  std::string details{};
  std::string file{};  ///< The scenario or case that it is about, if there is one.

  [[nodiscard]] bool fails() const { return result >= Result::failed; }
};

struct CheckGroup {
  std::string name;
  std::string effort;  ///< "1,000 runs, …"
  std::vector<Check> checks{};
  std::vector<std::string> warnings{};  ///< Such as that no job succeeded.
};

/// A check for each of its `verdicts`, one for the runs themselves, and one that is skipped if they
/// were cut short.
[[nodiscard]] CheckGroup checks_of(const Report& report);

/// A check for each case.
[[nodiscard]] CheckGroup checks_of(const std::vector<CaseResult>& cases, bool interrupted);

}  // namespace revenant::reports
