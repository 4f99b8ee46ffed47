#include <algorithm>

#include <fmt/format.h>

#include "model/data/percent_encoding.h"
#include "reports/formats/ci_formats.h"
#include "reports/text/escaping.h"
#include "sim/kernel/hash.h"

namespace revenant::reports {
namespace {

/// GitHub drops a summary of more than 1 MiB, and a step may run several commands.
constexpr std::size_t kLargestSummary = 200'000;

constexpr std::string_view kOlderCommand = "##[";

std::string command_text(std::string_view text, std::string_view special) {
  return model::percent_encoded_if(well_formed(text), [&](char letter) {
    return special.find(letter) != std::string_view::npos;
  });
}

}  // namespace

std::string github_annotations(std::span<const CheckGroup> groups) {
  const auto property = [](std::string_view text) { return command_text(text, "%\n:,"); };
  std::string commands;
  for (const CheckGroup& group : groups) {
    for (const std::string& warning : group.warnings)
      commands += fmt::format("::warning title={}::{}\n", property(group.name),
                              command_text(warning, "%\n"));
    for (const Check& check : group.checks) {
      if (!check.fails()) continue;
      commands +=
          fmt::format("::error {}title={}::{}\n",
                      check.file.empty() ? "" : "file=" + property(check.file) + ',',
                      property(group.name + ": " + check.name),
                      command_text(check.details.empty() ? check.message : check.details, "%\n"));
    }
  }
  return commands;
}

// A command starts a line, after any white space of Unicode's, or has the older form anywhere. The
// token is a hash of the output, which so cannot have it.
std::string without_github_commands(const std::string& output) {
  bool has_command = output.find(kOlderCommand) != std::string::npos;
  for (std::size_t at = output.find("::"); at != std::string::npos && !has_command;
       at = output.find("::", at + 1)) {
    const std::size_t line = output.rfind('\n', at) + 1;
    has_command = std::all_of(&output[line], &output[at],
                              [](unsigned char byte) { return byte <= ' ' || byte >= 0x80; });
  }
  if (!has_command) return output;
  return fmt::format("::stop-commands::{0:016x}\n{1}::{0:016x}::\n", sim::hash_bytes(output),
                     output);
}

std::string json_without_github_commands(std::string json) {
  for (std::size_t at = json.find(kOlderCommand); at != std::string::npos;
       at = json.find(kOlderCommand, at))
    json.replace(at + 1, 1, "\\u0023");
  return json;
}

std::string github_summary(std::span<const CheckGroup> groups) {
  std::vector<std::string> parts{
      "### Revenant\n\n| | Of | Effort | Failed | Warnings |\n|---|---|---|---|---|\n"};
  std::vector<std::string> failures;
  for (const CheckGroup& group : groups) {
    std::vector<std::string> failed;
    for (const Check& check : group.checks) {
      if (!check.fails()) continue;
      failed.push_back(as_markdown(check.name));
      failures.push_back(
          fmt::format("\n#### {}: {}\n\n{}", as_markdown(group.name), failed.back(),
                      as_markdown_block(check.details.empty() ? check.message : check.details)));
    }
    const char* if_passed = group.warnings.empty() ? "✓" : "!";
    parts.push_back(fmt::format("| {} | {} | {} | {} | {} |\n", failed.empty() ? if_passed : "✗",
                                as_markdown(group.name), as_markdown(group.effort),
                                fmt::join(failed, ", "),
                                as_markdown(fmt::format("{}", fmt::join(group.warnings, "; ")))));
  }
  parts.insert(parts.end(), failures.begin(), failures.end());
  std::string summary;
  for (const std::string& part : parts) {
    if (summary.size() + part.size() > kLargestSummary)
      return summary + "\nThe rest is too long for this page; the log has it.\n\n";
    summary += part;
  }
  return summary + '\n';
}

}  // namespace revenant::reports
