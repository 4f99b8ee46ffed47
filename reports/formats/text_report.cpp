#include "reports/formats/text_report.h"

#include <fmt/core.h>

#include "faults/plan/case_file.h"
#include "reports/formats/story_text.h"
#include "reports/results/causes.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string effort_lines(const Report& report) {
  const Summary& summary = report.summary;
  std::string text = fmt::format("  {:<10} {}\n", "tested", hanging(report.subject(), "    "));
  text += labelled_list("made",
                        {counted(summary.runs, "run"), counted(summary.faults_struck, "fault"),
                         "digest " + faults::format_digest(summary.digest) + shard_text(report)});
  for (std::size_t i = 0; report.coverage && i < report.coverage->depths.size(); ++i) {
    const auto& [placements, complete] = report.coverage->depths[i];
    text += labelled_list(
        "explored",
        {fmt::format("{} of {}", counted(placements, "placement"), counted(i + 1, "fault")),
         complete ? "complete within the bounds that --verbose lists" : "cut short"});
  }
  text += labelled_list("jobs", {with_commas(summary.jobs_succeeded) + " succeeded",
                                 with_commas(summary.jobs_failed) + " failed" +
                                     (summary.jobs_failed > 0 && summary.faults_struck > 0
                                          ? ", as jobs may under faults"
                                          : "")});
  if (report.goals.counts_rows) text += labelled_list("committed", {committed_text(summary.reach)});
  return text + cache_text(summary.cache);
}

/// Without any fault, the properties that were not tested say enough.
std::string unfired_line(const Summary& summary) {
  std::vector<std::string> kinds;
  for (const auto& [kind, runs] : summary.runs_by_fault) {
    if (runs == 0 && summary.faults_struck > 0) kinds.push_back(kind);
  }
  return labelled_list("not fired", kinds);
}

std::string findings_text(const Report& report, Verbosity verbosity) {
  std::string text;
  for (const std::vector<std::string>& group : properties_by_cause(report)) {
    const std::span<const std::string> alike = std::span(group).subspan(1);
    text += finding_text(report, group.front(), !report.expects(group.front()), alike);
    if (verbosity == Verbosity::brief) continue;
    for (const std::string& property : alike) text += finding_text(report, property, false);
  }
  return text;
}

}  // namespace

std::string shard_text(const Report& report) {
  if (!report.shard) return "";
  return fmt::format(", shard {}/{}", report.shard->shard.index, report.shard->shard.count);
}

std::string sweep_text(const Report& report, Verbosity verbosity) {
  const Summary& summary = report.summary;
  std::string text = headline_text(report) + effort_lines(report);
  if (summary.runs > summary.broken_runs)
    text += labelled_list("broke", report.broken_properties()) + verdicts_text(report);
  text += verbosity == Verbosity::verbose ? statistics_text(report) : unfired_line(summary);
  const std::string rest = findings_text(report, verbosity) + troubles_text(report);
  if (!rest.empty()) text += (text.ends_with("\n\n") ? "" : "\n") + rest;
  if (text.ends_with("\n\n")) text.pop_back();
  return printable(text);
}

std::string sweeps_text(const Reports& reports, Verbosity verbosity) {
  if (!reports.is_list) return sweep_text(reports.all.front(), verbosity);
  std::string lines;
  std::string text;
  for (const Report& report : reports.all) {
    std::string line = headline_text(report);
    lines += line.insert(line.find(' '), fmt::format(" {}:", report.name));
    text += fmt::format("\n== {}\n{}", printable(report.name), sweep_text(report, verbosity));
  }
  return fmt::format("== {}\n{}{}", counted(reports.all.size(), "scenario"), printable(lines),
                     text);
}

std::string replay_text(const Report& report, const ReplayStory& replay_story) {
  const std::string& headline = replay_story.headline;
  const Summary& summary = report.summary;
  if (summary.broken_runs > 0) return printable(troubles_text(report));
  const auto verdict = [&](const std::string& property) {
    return fmt::format("✗ {}: {}\n", property,
                       hanging(summary.findings.at(property).message, "    "));
  };
  const std::string all_well =
      !summary.findings.empty()       ? "✗ the case passes, but a variation of it fails\n"
      : report.stale_faults().empty() ? "✓ no violation\n"
                                      : "✗ no violation, but the plan no longer applies\n";
  std::string text = headline.empty() ? all_well : verdict(headline);
  text += fmt::format("  seed {}, {}, {}, digest {}\n\n", raw(replay_story.seed),
                      faults_text(summary.faults_struck, replay_story.shrinkage),
                      counted(summary.events, "event"), faults::format_digest(summary.digest));
  text += story_text(replay_story.story, replay_story.numbered) + '\n';
  if (headline.empty())
    text += cpu_text(summary.cpu) + cache_text(summary.cache) + verdicts_text(report);
  for (const std::string& property : report.broken_properties()) {
    const Evidence& evidence = summary.findings.at(property).evidence;
    if (property != headline)
      text += evidence.case_text.empty() ? verdict(property) : finding_text(report, property, true);
  }
  return printable(text + troubles_text(report));
}

}  // namespace revenant::reports
