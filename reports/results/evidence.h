#pragma once

#include <optional>
#include <string>

#include "faults/plan/case.h"
#include "faults/plan/shrinkage.h"
#include "reports/story/story.h"

namespace revenant::reports {

/// A run's page, but for how to replay it. Empty if none was made.
struct RunPage {
  std::string title{};
  std::string verdict{};  ///< These two are markup: the top of the page, and the rest.
  std::string markup{};
};

/// What the run of a shrunk case has shown, beside its story.
struct CaseTraits {
  std::vector<std::string> breaks{};  ///< Every property that it breaks.
  bool has_smaller_input = false;     ///< Than the scenario that it came from.
};

/// What lets someone see a failure again. A sweep fills in the first two, and the rest follows it.
struct Evidence {
  std::uint64_t rank = 0;  ///< The place of its run among those of the sweep.
  std::optional<faults::Case> run{};
  std::optional<faults::Shrinkage> shrinkage{};
  std::string case_text{};
  std::string case_path{};  ///< Empty unless the case was saved.
  Story story{};
  bool recurs = true;  ///< False if its case was run and did not fail so.
  RunPage page_body{};
  std::string page_path{};                ///< Empty unless its page was saved.
  std::optional<std::string> scenario{};  ///< In a guided search, its text until it has a case.
  CaseTraits traits{};

  [[nodiscard]] faults::Plan plan() const {
    return run ? run->plan.value_or(faults::Plan{}) : faults::Plan{};
  }
  [[nodiscard]] std::size_t faults() const { return plan().size(); }
};

}  // namespace revenant::reports
