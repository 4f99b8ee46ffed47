#include "reports/formats/checks.h"

#include <fmt/format.h>

#include "faults/plan/case_file.h"
#include "reports/formats/text_report.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

Check check_of(const Report& report, const PropertyVerdict& verdict) {
  using enum Check::Result;
  const std::string& property = verdict.property;
  const Summary& summary = report.summary;
  if (const auto found = summary.findings.find(property); found != summary.findings.end())
    return {property, report.expects(property) ? passed : failed,
            fmt::format("seed {}: {}", raw(found->second.seed), found->second.message),
            finding_text(report, property, true)};
  if (verdict.verdict == Verdict::not_tested)
    return {property, skipped, "not tested: " + verdict.reason};
  if (!report.expects(property)) return {property};
  if (report.shard) return {property, skipped, "it is expected to break in some shard"};
  return {property, failed, "it was expected to break, and held"};
}

Check check_of_runs(const Report& report) {
  const Summary& summary = report.summary;
  std::vector<std::string> troubles;
  if (!summary.run_errors.empty()) {
    const RunError& first = summary.run_errors.front();
    troubles.push_back(
        fmt::format("{} in seed {}: {}", first.kind, raw(first.seed), first.message));
  }
  for (const std::string& fault : report.stale_faults())
    troubles.push_back(fmt::format("the plan's {} never struck", fault));
  for (const std::string& name : report.expected_but_not_found()) {
    if (!report.expects(name))
      troubles.push_back("no " + name);
    else if (summary.reach.runs_testing(name) == 0)
      troubles.push_back(name + " was expected to break");
  }
  if (report.interrupted) troubles.emplace_back("it was interrupted");
  if (const auto gap = report.inconclusive()) troubles.push_back("inconclusive: " + gap->text());
  if (report.files_unwritten) troubles.emplace_back("a file could not be written");
  return {"runs", troubles.empty() ? Check::Result::passed : Check::Result::broken,
          fmt::format("{}", fmt::join(troubles, "; ")),
          troubles_text(report) + inconclusive_text(report)};
}

}  // namespace

CheckGroup checks_of(const Report& report) {
  const Summary& summary = report.summary;
  CheckGroup group{
      report.name + shard_text(report),
      fmt::format("{}, {} succeeded, {}{} struck, digest {}", counted(summary.runs, "run"),
                  counted(summary.jobs_succeeded, "job"),
                  report.goals.counts_rows ? committed_text(summary.reach) + " committed, " : "",
                  counted(summary.faults_struck, "fault"), faults::format_digest(summary.digest))};
  for (const PropertyVerdict& verdict : report.verdicts())
    group.checks.push_back(check_of(report, verdict));
  group.checks.push_back(check_of_runs(report));
  if (const std::string cut = report.cut_short(); !cut.empty()) {
    group.checks.push_back({"budget", Check::Result::skipped, cut});
    group.warnings.push_back(cut);
  }
  for (const std::string& gap : lesser_gaps(report)) group.warnings.push_back(gap);
  for (Check& check : group.checks) check.file = report.name == kFuzzName ? "" : report.name;
  for (const std::string& note : report.notes) {
    if (note.starts_with("! ")) group.warnings.push_back(note.substr(2));
  }
  return group;
}

CheckGroup checks_of(const std::vector<CaseResult>& cases, bool interrupted) {
  using Kind = CaseResult::Kind;
  CheckGroup group{"replay", counted(cases.size(), "case")};
  for (const auto& [path, kind, message, details] : cases) {
    const Check::Result if_wrong =
        kind == Kind::fails ? Check::Result::failed : Check::Result::broken;
    group.checks.push_back(
        {path, kind == Kind::passes ? Check::Result::passed : if_wrong, message, details, path});
  }
  if (interrupted) group.checks.push_back({"runs", Check::Result::broken, "it was interrupted"});
  return group;
}

}  // namespace revenant::reports
