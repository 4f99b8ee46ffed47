#pragma once

#include <span>
#include <string>

#include "reports/checks.h"

namespace revenant::reports {

/// JUnit's XML: a test suite for each group, and a test case for each check.
[[nodiscard]] std::string junit_xml(std::span<const CheckGroup> groups);

/// A workflow command of GitHub Actions for each check that fails.
[[nodiscard]] std::string github_annotations(std::span<const CheckGroup> groups);

/// `output` between commands that keep GitHub Actions from taking any of it for one.
[[nodiscard]] std::string without_github_commands(const std::string& output);

/// Markdown, within GitHub's limit for a step's summary.
[[nodiscard]] std::string github_summary(std::span<const CheckGroup> groups);

}  // namespace revenant::reports
