#pragma once

#include <filesystem>
#include <string>

#include "reports/results/matrix.h"
#include "reports/results/report.h"

/// Pages that link to the reports of cases. The links hold for a page at `path`.
namespace revenant::reports {

[[nodiscard]] std::string sweep_page(const Reports& reports, const std::filesystem::path& path);
[[nodiscard]] std::string matrix_page(const Matrix& matrix, const std::filesystem::path& path);

}  // namespace revenant::reports
