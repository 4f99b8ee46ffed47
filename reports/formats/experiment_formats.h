#pragma once

#include <string>

#include "reports/results/hunt.h"
#include "reports/results/matrix.h"

/// What `matrix` and `bugs` print.
namespace revenant::reports {

[[nodiscard]] std::string matrix_text(const Matrix& matrix);
[[nodiscard]] std::string matrix_json(const Matrix& matrix);

/// It has no paths and no counts that depend on luck, so that it changes only with a verdict or a
/// cost.
[[nodiscard]] std::string matrix_markdown(const Matrix& matrix);

/// "2 faults", or "without any fault".
[[nodiscard]] std::string fewest_faults(const Breach& breach);

/// "2,000 seeds and all 300 placements of 1 fault"
[[nodiscard]] std::string effort_text(const Cell& cell);

/// "always", or such as "spark, mapreduce with equal names".
[[nodiscard]] std::string conditions_text(const Breach& breach, const MatrixRow& row);

/// Such as "permanent, silent", or "transient or permanent, visible".
[[nodiscard]] std::string damage_text(const Breach& breach);

[[nodiscard]] std::string bugs_text(const sim::Catalog<sim::Bug>& bugs);
[[nodiscard]] std::string bugs_json(const sim::Catalog<sim::Bug>& bugs);

[[nodiscard]] std::string hunt_text(const Hunt& hunt);
[[nodiscard]] std::string hunt_json(const Hunt& hunt);

}  // namespace revenant::reports
