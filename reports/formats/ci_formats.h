#pragma once

#include <span>
#include <string>

#include "reports/formats/checks.h"

namespace revenant::reports {

/// JUnit's XML: a test suite for each group, and a test case for each check.
[[nodiscard]] std::string junit_xml(std::span<const CheckGroup> groups);

/// A workflow command of GitHub Actions for each check that fails.
[[nodiscard]] std::string github_annotations(std::span<const CheckGroup> groups);

/// `output`, and if GitHub Actions could take any of it for a command, between two that stop that.
[[nodiscard]] std::string without_github_commands(const std::string& output);

/// The same JSON, spelled so that it holds no such command.
[[nodiscard]] std::string json_without_github_commands(std::string json);

/// Markdown, within GitHub's limit for a step's summary.
[[nodiscard]] std::string github_summary(std::span<const CheckGroup> groups);

}  // namespace revenant::reports
