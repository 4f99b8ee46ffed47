#pragma once

#include "reports/formats/checks.h"
#include "scenarios/cli/commands.h"
#include "scenarios/runner/output_kind.h"

namespace revenant::scenarios {

/// Writes what `--html` and `--junit` ask for, tells GitHub Actions if this runs there, and returns
/// what to print.
[[nodiscard]] CommandResult publish(const reports::Reports& reports, const Arguments& arguments);

/// The part of that which needs only checks. A file that cannot be written is told in `result`.
void publish_checks(std::span<const reports::CheckGroup> groups, const Arguments& arguments,
                    CommandResult& result);

/// Writes `content` to `path`. If that fails, `result` says so, and no longer has the status 0.
void write_report_file(const std::string& path, const OutputKind& kind, const std::string& content,
                       CommandResult& result);

}  // namespace revenant::scenarios
