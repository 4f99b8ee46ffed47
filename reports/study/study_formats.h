#pragma once

#include <string>

#include "faults/input/json_value.h"
#include "model/csv/writer.h"
#include "reports/study/study.h"

namespace revenant::reports {

[[nodiscard]] std::string study_text(const Study& study);
[[nodiscard]] model::CsvText study_csv(const Study& study, model::Formulas formulas);
[[nodiscard]] std::string study_json(const Study& study);
[[nodiscard]] std::string study_page(const Study& study);

/// SVG of one of `measured`, against the first key, with a line for each value of the others.
[[nodiscard]] std::string study_plot(const Study& study, const Metric& metric);

/// Gives each point of `study` its estimates in an earlier `study_json`. Throws `BadInput`, also if
/// that has none of its points.
void read_baseline(const faults::JsonValue& root, Study& study);

}  // namespace revenant::reports
