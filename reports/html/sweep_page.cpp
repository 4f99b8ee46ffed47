#include <fmt/format.h>

#include "reports/formats/checks.h"
#include "reports/formats/story_text.h"
#include "reports/formats/text_report.h"
#include "reports/html/markup.h"
#include "reports/html/pages.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

namespace fs = std::filesystem;

Html marked(bool is_good, const std::string& text) {
  return element("span", (is_good ? "✓ " : "✗ ") + text, {{"class", is_good ? "good" : "bad"}});
}

Html title_of(const Report& report, const std::string& name) {
  if (report.inconclusive())
    return element("span", "? " + name + ": inconclusive", {{"class", "bad"}});
  return marked(report.exit_status() == ExitStatus::as_expected, name);
}

Html count_with_bar(std::uint64_t count, std::uint64_t of) {
  return element("meter", {},
                 {{"max", std::to_string(std::max<std::uint64_t>(1, of))},
                  {"value", std::to_string(count)},
                  {"aria-hidden", "true"}}) +
         with_commas(count);
}

Html properties_table(const Report& report, const CheckGroup& group, const fs::path& page) {
  std::vector<HtmlRow> rows;
  const std::vector<PropertyVerdict> verdicts = report.verdicts();
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Check& check = group.checks[i];
    const Html name =
        element("b", check.name) + element("small", report.goals.promise_of(check.name));
    if (verdicts[i].verdict == Verdict::not_tested) {
      rows.push_back({name, "? not tested", {}, verdicts[i].reason});
      continue;
    }
    const auto found = report.summary.findings.find(check.name);
    if (found == report.summary.findings.end()) {
      rows.push_back({name, marked(!check.fails(), "held"),
                      with_commas(verdicts[i].runs) + " could have broken it", check.message});
      continue;
    }
    const Finding& finding = found->second;
    rows.push_back(
        {name,
         link_to(finding.evidence.page_path, page,
                 marked(!check.fails(), check.fails() ? "violated" : "violated, as expected")),
         fmt::format("{} ({} permanent, {} silent)", with_commas(finding.runs),
                     with_commas(finding.permanent_runs), with_commas(finding.silent_runs)),
         fmt::format("{}\nseed {}, {}", finding.message, raw(finding.seed),
                     faults_text(finding.evidence.faults(), finding.evidence.shrinkage))});
  }
  for (const RunError& run_error : report.summary.run_errors)
    rows.push_back({run_error.kind,
                    link_to(run_error.evidence.page_path, page, marked(false, "broke")),
                    {},
                    fmt::format("{}\nseed {}", run_error.message, raw(run_error.seed))});
  return hint(
             "A property held if some run could have broken it and none did. It was not tested if "
             "no "
             "run could have. Damage is permanent if it is still there when the run ends, and "
             "silent if all that was reported was success. A seed names one run, and its case is "
             "that run, shrunk to the fewest faults. A violated property links to its story.") +
         html_table({"Property, and what it promises", "Verdict", "Runs", "First case"}, rows);
}

Html outcomes_table(const Summary& summary) {
  const std::uint64_t jobs = summary.jobs_succeeded + summary.jobs_failed;
  std::vector<HtmlRow> rows{{"succeeded", count_with_bar(summary.jobs_succeeded, jobs)}};
  std::uint64_t explained = 0;
  for (const auto& [failure, count] : summary.jobs_by_failure) {
    rows.push_back({"failed: " + failure, count_with_bar(count, jobs)});
    explained += count;
  }
  if (explained < summary.jobs_failed)
    rows.push_back({"failed", count_with_bar(summary.jobs_failed - explained, jobs)});
  return hint("A job may fail under faults, as long as it keeps every property.") +
         html_table({"Outcome", "Jobs"}, rows);
}

/// Those that never came up are listed first, since they are what a pass does not cover.
Html counts_table(const char* kind, const char* never, const Summary::Counts& counts,
                  std::uint64_t runs) {
  std::vector<std::string> zeros;
  std::vector<HtmlRow> rows;
  for (const auto& [name, count] : counts) {
    if (count == 0) zeros.push_back(name);
    if (count > 0) rows.push_back({name, count_with_bar(count, runs)});
  }
  Html html;
  if (!zeros.empty())
    html = element("p", element("b", never) + fmt::format(" {}", fmt::join(zeros, "; ")));
  return rows.empty() ? html : html + html_table({kind, "Runs"}, rows);
}

Html causes_table(const std::vector<Cause>& causes, const fs::path& page) {
  std::vector<HtmlRow> rows;
  rows.reserve(causes.size());
  for (const Cause& cause : causes)
    rows.push_back({link_to(cause.first.evidence.page_path, page, cause.faults),
                    fmt::format("{}", fmt::join(cause.broke, ", ")),
                    with_commas(cause.seeds.size())});
  return html_table({"Faults", "Breaks", "Seeds"}, rows);
}

Html sweep_part(const Report& report, const fs::path& page) {
  const Summary& summary = report.summary;
  const CheckGroup group = checks_of(report);
  Html html =
      element("h1", title_of(report, group.name)) +
      element("p", element("b", "Tested: ") + report.subject() + ".", {{"class", "subject"}}) +
      element("p", fmt::format("{}{}; build {}", report.interrupted ? "Interrupted after " : "",
                               group.effort, report.build));
  if (const std::string troubles = troubles_text(report) + inconclusive_text(report);
      !troubles.empty())
    html += element("pre", troubles);
  html += section("Properties", properties_table(report, group, page));
  if (report.causes && !report.causes->empty())
    html += section("Causes", hint("Cases with like faults at like points are listed together.") +
                                  causes_table(*report.causes, page));
  if (report.coverage)
    html +=
        section("Coverage",
                hint("A point is a moment of a call at which a fault can strike, and a placement "
                     "is one choice of faults and points. Calm is when faults stop.") +
                    element("pre", coverage_text(*report.coverage)));
  return html + section("Outcomes", outcomes_table(summary)) +
         section("Faults",
                 hint("These are the runs in which each kind of fault struck. The verdicts say "
                      "nothing of a kind that never fired.") +
                     counts_table("Fault", "Never fired:", summary.runs_by_fault, summary.runs)) +
         section("Probes",
                 hint("A probe names a rare moment that is worth reaching. The verdicts do not "
                      "cover one that was never hit, and some cannot be hit in this scenario.") +
                     counts_table("Probe", "Never hit:", summary.runs_by_probe, summary.runs));
}

}  // namespace

std::string sweep_page(const Reports& reports, const fs::path& path) {
  Html contents;
  Html parts;
  std::size_t number = 0;
  for (const Report& report : reports.all) {
    const std::string id = fmt::format("scenario-{}", ++number);
    contents += element("li", element("a", title_of(report, report.name), {{"href", '#' + id}}));
    parts += element("article", sweep_part(report, path), {{"id", id}});
  }
  return html_document(
      "Sweep · Revenant",
      (reports.is_list ? element("nav", element("ul", contents)) : Html{}) + parts);
}

}  // namespace revenant::reports
