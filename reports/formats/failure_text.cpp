// What went wrong in a sweep or a replay, for the terminal.

#include <fmt/format.h>

#include "reports/formats/story_text.h"
#include "reports/formats/text_report.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string commands_text(const Report& report, sim::Seed seed, const Evidence& evidence) {
  std::string text;
  if (evidence.shrinkage)
    text += fmt::format("    {}\n",
                        hanging(minimality_text(*evidence.shrinkage, evidence.faults()), "    "));
  if (!evidence.recurs) text += "    it did not recur when its case was run\n";
  const std::string of_case =
      evidence.case_path.empty() ? "" : report.replay_case(evidence.case_path);
  const std::string of_seed = report.replay_seed ? report.replay_seed(seed) : of_case;
  if (!of_case.empty() && of_case != of_seed) text += fmt::format("    {}\n", of_case);
  if (!of_seed.empty()) text += fmt::format("    {}   # build {}\n", of_seed, report.build);
  return evidence.page_path.empty() ? text : text + "    report: " + evidence.page_path + '\n';
}

std::string run_errors_text(const Report& report) {
  const Summary& summary = report.summary;
  std::string text;
  for (const RunError& run_error : summary.run_errors) {
    const Evidence& evidence = run_error.evidence;
    text += fmt::format("✗ {} in seed {}: {}\n", run_error.kind, raw(run_error.seed),
                        hanging(run_error.message, "    "));
    if (evidence.shrinkage)
      text += fmt::format("    {}\n", faults_text(evidence.faults(), evidence.shrinkage));
    if (!evidence.case_path.empty()) text += plan_text(evidence.plan());
    text += commands_text(report, run_error.seed, evidence);
  }
  if (summary.broken_runs > summary.run_errors.size())
    text += fmt::format("✗ {} broke in all\n", counted(summary.broken_runs, "run"));
  return text;
}

}  // namespace

std::string finding_text(const Report& report, const std::string& property, bool with_story,
                         std::span<const std::string> alike) {
  const Finding& finding = report.summary.findings.at(property);
  const Evidence& evidence = finding.evidence;
  std::string text =
      fmt::format("{} {}{}: {}\n    {} ({} permanent, {} silent); first in seed {}, {}{}\n",
                  report.expects(property) ? "✓" : "✗", property,
                  report.expects(property) ? " is broken, as expected" : "",
                  hanging(finding.message, "    "), counted(finding.runs, "run"),
                  with_commas(finding.permanent_runs), with_commas(finding.silent_runs),
                  raw(finding.seed), faults_text(evidence.faults(), evidence.shrinkage),
                  evidence.traits.has_smaller_input ? ", on a smaller input" : "");
  std::vector<std::string> others;
  for (const std::string& other : alike)
    others.push_back(
        fmt::format("{} ({})", other, counted(report.summary.findings.at(other).runs, "run")));
  if (!others.empty())
    text += fmt::format("    the same cause breaks {}\n", fmt::join(others, ", "));
  if (with_story && !evidence.story.empty())
    text += '\n' + story_text(evidence.story, false) + '\n';
  else if (evidence.case_path.empty() && !report.replay_seed)
    text += plan_text(evidence.plan());
  return text + commands_text(report, finding.seed, evidence) + '\n';
}

std::string troubles_text(const Report& report) {
  const Summary& summary = report.summary;
  const bool is_partial = !report.cut_short().empty();
  std::string text = run_errors_text(report);
  for (const std::string& fault : report.stale_faults())
    text += fmt::format("✗ the plan's {} never struck; replay --points lists the points\n", fault);
  if (const std::string cut = report.cut_short(); !cut.empty()) text += fmt::format("! {}\n", cut);
  for (const std::string& gap : lesser_gaps(report)) text += fmt::format("! {}\n", gap);
  if (const auto& nearby = report.nearby) {
    const bool is_doubtful = report.interrupted || 2 * nearby->stale > nearby->variations;
    const char* mark = is_doubtful ? "!" : "✓";
    text += fmt::format("{} {}{}\n", nearby->failing > 0 ? "✗" : mark, nearby_text(*nearby),
                        report.interrupted ? ", before the interrupt" : "");
  }
  for (const auto& [fault, runs] : summary.runs_unreleased)
    text +=
        fmt::format("! the \"until\" of the plan's {} never came in {}, so it lasted until calm\n",
                    fault, counted(runs, "run"));
  for (const std::string& name : report.expected_but_not_found()) {
    const char* verdict = summary.reach.runs_testing(name) > 0 ? "held" : "was not tested";
    text += report.expects(name)
                ? fmt::format("✗ {} was expected to break, and {}{}\n", name, verdict,
                              is_partial ? " in the part that was searched" : "")
                : fmt::format("✗ no {}\n", name);
  }
  for (const auto& [operation, runs] : summary.runs_by_unimplemented)
    text += fmt::format("! the endpoint lacks {}, and answered NotImplemented in {}\n", operation,
                        counted(runs, "run"));
  for (const std::string& note : report.notes) text += note + '\n';
  return text;
}

std::string failing_seeds_text(const Reports& reports) {
  std::string text;
  for (const Report& report : reports.all) {
    const auto add = [&](const std::string& kind, sim::Seed seed, const Evidence& evidence) {
      text += fmt::format("✗ {} in seed {} of {}\n{}", kind, raw(seed), report.name,
                          report.replay_seed ? "    " + report.replay_seed(seed) + '\n'
                                             : plan_text(evidence.plan()));
    };
    for (const auto& [property, finding] : report.summary.findings)
      add(property, finding.seed, finding.evidence);
    for (const RunError& run_error : report.summary.run_errors)
      add(run_error.kind, run_error.seed, run_error.evidence);
  }
  return printable(text);
}

}  // namespace revenant::reports
