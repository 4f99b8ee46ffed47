// What held and what was not tested, for the terminal.

#include <algorithm>

#include <fmt/core.h>

#include "reports/formats/text_report.h"
#include "reports/results/causes.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {

std::string committed_text(const Reach& reach) {
  return fmt::format("{} in {}", counted(reach.rows, "row"), counted(reach.files, "file"));
}

std::string verdicts_text(const Report& report) {
  std::vector<std::string> held;
  std::vector<std::pair<std::string, std::vector<std::string>>> untested;  // By reason.
  for (const auto& [property, verdict, runs, reason] : report.verdicts()) {
    if (verdict == Verdict::held) held.push_back(property);
    if (verdict != Verdict::not_tested) continue;
    auto group = std::ranges::find_if(
        untested, [&why = reason](const auto& each) { return each.first == why; });
    if (group == untested.end()) group = untested.insert(group, {reason, {}});
    group->second.push_back(property);
  }
  const std::optional<Gap> gap = report.inconclusive();
  std::string text = labelled_list("held", held);
  for (auto& [reason, properties] : untested) {
    if (!gap || gap->reason != reason) properties.back() += fmt::format(" ({})", reason);
    text += labelled_list("not tested", properties);
  }
  return text;
}

std::vector<std::string> lesser_gaps(const Report& report) {
  std::vector<std::string> reasons;
  for (const auto& entry : report.summary.reach.runs_by_caveat) reasons.push_back(entry.first);
  for (const auto& [finding, runs] : report.summary.reach.runs_by_known_finding)
    reasons.push_back(
        fmt::format("a known finding was set aside in {}: {}", counted(runs, "run"), finding));
  // A replay tells its story instead.
  if (!report.expectations_decide) return reasons;
  const std::optional<Gap> first = report.inconclusive();
  for (const Gap& gap : gaps_in(report)) {
    if (gap.kind != Gap::Kind::property && (!first || first->reason != gap.reason))
      reasons.push_back(gap.reason);
  }
  for (const std::string& bug : report.goals.bugs) {
    if (!report.is_part() && report.summary.findings.empty() && report.summary.reach.has_acted(bug))
      reasons.push_back(
          fmt::format("the bug {0} acted, and broke nothing in these runs; `bugs --hunt {0}` finds "
                      "a scenario in which it does",
                      bug));
  }
  return reasons;
}

std::string headline_text(const Report& report) {
  const Summary& summary = report.summary;
  if (report.inconclusive()) return inconclusive_text(report);
  const char* part = report.cut_short().empty() ? "" : " in the part that was searched";
  std::size_t causes = 0;
  std::size_t broken = 0;
  bool are_shrunk = true;  // Only then do their faults tell the causes apart.
  for (const std::vector<std::string>& group : properties_by_cause(report)) {
    if (report.expects(group.front())) continue;
    ++causes;
    are_shrunk = are_shrunk && report.summary.findings.at(group.front()).evidence.shrinkage;
    broken += group.size();
  }
  if (broken == 1) return "✗ 1 property broke\n";
  if (broken > 1 && !are_shrunk) return fmt::format("✗ {} properties broke\n", broken);
  if (broken > 1)
    return fmt::format("✗ {} properties broke, from {}\n", broken, counted(causes, "cause"));
  if (summary.broken_runs > 0)
    return fmt::format("✗ {} got no verdict\n", counted(summary.broken_runs, "run"));
  if (report.interrupted)
    return fmt::format("! interrupted after {}\n", counted(summary.runs, "run"));
  if (!report.stale_faults().empty()) return "✗ the plan no longer applies\n";
  if (!report.expected_but_not_found().empty())
    return fmt::format("✗ what was expected did not happen{}\n", part);
  if (report.files_unwritten) return "✗ a file could not be written\n";
  return fmt::format("✓ {}{}{}\n", summary.findings.empty() ? "no violation" : "all as expected",
                     report.shard ? " in this shard" : "", part);
}

std::string inconclusive_text(const Report& report) {
  const std::optional<Gap> gap = report.inconclusive();
  return gap ? fmt::format("? inconclusive: {}\n", gap->text()) : "";
}

}  // namespace revenant::reports
