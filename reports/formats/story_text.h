#pragma once

#include <optional>
#include <string>

#include "reports/results/report.h"

namespace revenant::reports {

/// The lines in columns: time, host and deed, and if `numbered`, the event first.
[[nodiscard]] std::string story_text(const Story& story, bool numbered);

/// A line for each fault, for a run that left no story.
[[nodiscard]] std::string plan_text(const faults::Plan& plan);

/// "3 of 200 variations nearby failed"
[[nodiscard]] std::string nearby_text(const Neighbourhood& nearby);

/// "shrunk from 9 faults to 1", or "with 9 faults"
[[nodiscard]] std::string faults_text(std::size_t faults,
                                      const std::optional<faults::Shrinkage>& shrinkage);

/// What shrinking has shown about the `faults` that it left, in one line or two.
[[nodiscard]] std::string minimality_text(const faults::Shrinkage& shrinkage, std::size_t faults);

}  // namespace revenant::reports
