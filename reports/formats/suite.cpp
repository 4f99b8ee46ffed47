#include "reports/formats/suite.h"

#include <fmt/format.h>

#include "reports/formats/story_text.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {

CaseResult CaseResult::of(std::string path, const Report& report, const std::string& headline) {
  const Summary& summary = report.summary;
  if (!summary.run_errors.empty()) {
    const RunError& first = summary.run_errors.front();
    return {std::move(path), Kind::breaks, fmt::format("{}: {}", first.kind, first.message)};
  }
  if (!summary.findings.empty()) {
    const std::string property = headline.empty() ? report.broken_properties().front() : headline;
    const Finding& finding = summary.findings.at(property);
    return {
        std::move(path), Kind::fails,
        fmt::format("{}: {}{}", property, finding.message,
                    headline.empty() ? "\nin the variation " + finding.evidence.case_path : "")};
  }
  const std::vector<std::string> stale = report.stale_faults();
  if (!stale.empty())
    return {std::move(path), Kind::stale, fmt::format("the plan's {} never struck", stale.front())};
  std::vector<std::string> remarks;
  for (const auto& entry : summary.runs_unreleased)
    remarks.push_back(fmt::format("the \"until\" of its {} never came", entry.first));
  if (report.nearby) remarks.push_back(nearby_text(*report.nearby));
  return {std::move(path), Kind::passes, fmt::format("{}", fmt::join(remarks, "\n"))};
}

ExitStatus suite_status(const std::vector<CaseResult>& cases, bool interrupted) {
  constexpr std::array kStatuses{ExitStatus::as_expected, ExitStatus::broken, ExitStatus::violation,
                                 ExitStatus::broken, ExitStatus::bad_input};
  CaseResult::Kind worst = CaseResult::Kind::passes;
  for (const CaseResult& each : cases) worst = std::max(worst, each.kind);
  if (interrupted && worst == CaseResult::Kind::passes) return ExitStatus::interrupted;
  return kStatuses.at(sim::raw(worst));
}

std::string suite_text(const std::vector<CaseResult>& cases, bool interrupted) {
  std::string text;
  std::array<std::uint64_t, kCaseResultNames.size()> counts{};
  for (const auto& [path, kind, message, details] : cases) {
    ++counts.at(sim::raw(kind));
    text += fmt::format("{} {:<10}  {}\n", kind == CaseResult::Kind::passes ? "✓" : "✗",
                        kCaseResultNames.at(sim::raw(kind)), path);
    if (!message.empty()) text += fmt::format("    {}\n", hanging(message, "    "));
  }
  std::vector<std::string> totals;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts.at(kind) > 0)
      totals.push_back(
          fmt::format("{} {}", kCaseResultNames.at(kind), with_commas(counts.at(kind))));
  }
  return printable(fmt::format("{}\n{}{}: {}\n", text, interrupted ? "interrupted after " : "",
                               counted(cases.size(), "case"), fmt::join(totals, ", ")));
}

}  // namespace revenant::reports
