#include "reports/results/gaps.h"

#include <algorithm>

#include <fmt/core.h>

#include "faults/workload/verdict.h"
#include "reports/results/report.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

using GapKind = Gap::Kind;

constexpr const char* kLetJobsSucceed =
    "remove that cause, run more seeds or milder faults, or say in expect.error that it is meant";

/// ", most often since …", or nothing.
std::string commonest_cause(const Counts& failures) {
  const auto most =
      std::max_element(failures.begin(), failures.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == failures.end() ? "" : fmt::format(" (the commonest failure: {})", most->first);
}

/// What follows a statement that fails may never begin, so only the first is named.
std::optional<Gap> statement_gap(const Goals& goals, const Reach& reach) {
  std::vector<StatementTally> tallies(goals.statements.size());
  for (std::size_t i = 0; i < std::min(tallies.size(), reach.statements.size()); ++i)
    tallies.at(goals.statements[i].repeats.value_or(i)).merge(reach.statements[i]);
  bool follows_expected_error = false;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const auto& [text, error, repeats, is_attacked] = goals.statements[i];
    const StatementTally& tally = tallies[i];
    const bool is_meant =
        tally.failed_as_expected > 0 || (is_attacked && error.empty() && !tally.failures.empty());
    follows_expected_error = follows_expected_error || is_meant;
    if (repeats || tally.succeeded > 0 || is_meant ||
        (follows_expected_error && tally.failures.empty()))
      continue;
    const std::string name = fmt::format("statement {} ({}) never succeeded", i + 1, text);
    if (!error.empty() && !goals.expects_error)
      return Gap{GapKind::scenario, fmt::format("{}, since it must fail with \"{}\"", name, error),
                 "mend the query, or say in expect.error that this is meant"};
    return Gap{GapKind::jobs, name + commonest_cause(tally.failures), kLetJobsSucceed};
  }
  return std::nullopt;
}

std::optional<Gap> output_gap(const Goals& goals, const Summary& summary) {
  if (goals.expects_error && summary.jobs_succeeded == 0 &&
      std::ranges::none_of(summary.reach.statements,
                           [](const StatementTally& each) { return each.failed_as_expected > 0; }))
    return std::nullopt;  // That is an expectation missed.
  if (auto gap = statement_gap(goals, summary.reach); gap || goals.expects_error) return gap;
  if (summary.jobs_succeeded == 0)
    return Gap{GapKind::jobs, "no job succeeded" + commonest_cause(summary.jobs_by_failure),
               "remove that cause, or run more seeds or milder faults"};
  for (const auto& [step, tally] : summary.reach.operations) {
    if (tally.succeeded == 0)
      return Gap{GapKind::jobs,
                 fmt::format("no {} succeeded{}", step, commonest_cause(tally.failures)),
                 "remove that cause, or run more seeds or milder faults"};
  }
  if (!goals.counts_rows || goals.expects_no_rows || summary.reach.rows > 0) return std::nullopt;
  return Gap{
      GapKind::scenario, "no job committed a row",
      R"(check the query's filters and tables, or add "expect": {"empty": true} if that is meant)"};
}

std::optional<Gap> fault_gap(const Report& report) {
  if (const auto& coverage = report.coverage) {
    if (coverage->depths.empty() || coverage->depths.front().placements > 0) return std::nullopt;
    if (!coverage->depths.front().complete)
      return Gap{GapKind::faults, "the search ended before it placed a fault",
                 "raise --max-runs or --time"};
    return Gap{GapKind::faults,
               "no fault of these kinds has a place in this scenario, so nothing could fail",
               "name other kinds in faults.kinds"};
  }
  if (!report.stale_faults().empty())
    return Gap{GapKind::scenario, "a fault of the plan never struck",
               "aim it at a point that replay --points lists"};
  if (!report.goals.wants_faults || report.summary.faults_struck > 0) return std::nullopt;
  return Gap{GapKind::faults, "faults were asked for, and none struck",
             R"(run more seeds, other kinds or a higher rate, or set "faults": "none")"};
}

}  // namespace

std::string Gap::text() const {
  std::string line = reason + "; " + advice;
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::vector<Gap> gaps_in(const Report& report) {
  const Summary& summary = report.summary;
  if (summary.runs == 0)
    return {{GapKind::jobs, "no run was made", "raise --time or the number of runs"}};
  if (summary.runs == summary.broken_runs) return {};
  std::vector<Gap> gaps;
  if (const std::string& file = summary.reach.state_out_of_reach; !file.empty())
    gaps.push_back(
        {GapKind::scenario,
         fmt::format(
             "the program commits to {:.200} in its scratch folder, where no fault can strike",
             file),
         "keep the table's state in the bucket, and temporary files in TMPDIR"});
  for (const auto& gap : {output_gap(report.goals, summary), fault_gap(report)}) {
    if (gap) gaps.push_back(*gap);
  }
  if (gaps.empty() && !report.goals.expects_error &&
      summary.reach.node_changes < report.goals.node_changes)
    gaps.push_back({GapKind::faults,
                    fmt::format("change {} of the nodes never came, since the jobs had ended",
                                summary.reach.node_changes + 1),
                    R"(shorten its "after")"});
  for (const std::string& bug : report.goals.bugs) {
    if (!summary.reach.has_acted(bug))
      gaps.push_back(
          {GapKind::faults,
           fmt::format("the bug {} changed nothing in {}", bug, counted(summary.runs, "run")),
           fmt::format("run more seeds, or let `bugs --hunt {}` find a scenario in which it acts",
                       bug)});
  }
  for (const std::string& property : report.goals.properties) {
    if (summary.reach.runs_testing(property) == 0 && !summary.findings.contains(property))
      gaps.push_back({GapKind::property,
                      fmt::format("{} was not tested, since {}", property,
                                  report.goals.why_untested(property)),
                      R"(run more seeds or other faults, or leave it out of "check")"});
  }
  return gaps;
}

std::optional<Gap> limit_reached(const Summary& summary) {
  const std::vector<RunError>& all = summary.run_errors;
  if (all.empty() || std::ranges::any_of(all, [](const RunError& each) {
        return each.kind != faults::Symptom::kLimit;
      }))
    return std::nullopt;
  return Gap{GapKind::scenario, counted(summary.broken_runs, "run") + " reached a limit",
             all.front().message};
}

}  // namespace revenant::reports
