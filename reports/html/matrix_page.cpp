#include <fmt/format.h>

#include "reports/formats/experiment_formats.h"
#include "reports/html/markup.h"
#include "reports/html/pages.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

Html verdict_cell(const MatrixRow& row, const Cell& cell, const std::filesystem::path& page) {
  if (cell.verdict() == Verdict::held)
    return element("span", "✓", {{"class", "good"}, {"title", "held in " + effort_text(cell)}});
  if (!cell.breach)
    return element(
        "span", cell.vacuous_because.empty() ? "?" : "–",
        {{"title", "not tested, since " + cell.vacuous_because + cell.untested_because}});
  const Breach& breach = *cell.breach;
  return link_to(
      breach.page_path, page, fmt::format("✗ {}", breach.plan.size()),
      {{"class", "bad cell"},
       {"title", breach.message},
       {"aria-label", fmt::format("{} on {} breaks {} with {}", row.committer, row.store,
                                  cell.property, counted(breach.plan.size(), "fault"))}});
}

Html verdicts_part(const Matrix& matrix, const std::filesystem::path& page) {
  HtmlRow head{"Committer", "Store"};
  for (const Cell& cell : matrix.rows.front().cells) head.emplace_back(cell.property);
  std::vector<HtmlRow> verdicts;
  std::vector<HtmlRow> breaches;
  std::vector<HtmlRow> costs;
  std::vector<HtmlRow> efforts;
  for (const MatrixRow& row : matrix.rows) {
    HtmlRow& line = verdicts.emplace_back(HtmlRow{row.committer, row.store});
    for (const Cell& cell : row.cells) {
      line.push_back(verdict_cell(row, cell, page) + Html(cell.is_confirmed ? "†" : ""));
      if (const auto& breach = cell.breach)
        breaches.push_back({row.committer, row.store,
                            link_to(breach->page_path, page, cell.property),
                            conditions_text(*breach, row), damage_text(*breach), breach->message});
    }
    for (const CommitCost& cost : row.costs)
      costs.push_back({row.committer, row.store, with_commas(cost.files),
                       fmt::format("{:.3f} s", sim::in_seconds(cost.task_commit)),
                       fmt::format("{:.3f} s", sim::in_seconds(cost.job_commit)),
                       with_commas(cost.usage.requests()),
                       fmt::format("{:.6f}", cost.usage.dollars())});
    efforts.push_back({row.committer, row.store, effort_text(row.cells.front()),
                       with_commas(row.jobs_succeeded), with_commas(row.jobs_failed),
                       with_commas(row.faults_struck),
                       fmt::format("{}", fmt::join(row.never_hit, "; "))});
  }
  return section(
             "Verdicts",
             element("p", fmt::format("✓ held. ✗ violated, with the fewest faults found; it opens "
                                      "its report. ? not tested. – cannot happen here. {} {} {} {}",
                                      kConcurrentLegend, kSameTableLegend, kOverwriteLegend,
                                      kConfirmedLegend)) +
                 html_table(head, verdicts)) +
         section("Violations",
                 html_table({"Committer", "Store", "Property", "Under", "Damage", "First case"},
                            breaches)) +
         section("What was tried",
                 html_table({"Committer", "Store", "For each property", "Jobs succeeded",
                             "Jobs failed", "Faults struck", "Probes never hit"},
                            efforts)) +
         section("Costs", html_table({"Committer", "Store", "Files", "Task commit", "Job commit",
                                      "Requests", "Dollars"},
                                     costs));
}

}  // namespace

std::string matrix_page(const Matrix& matrix, const std::filesystem::path& path) {
  Html html = element("h1", "Committers on stores") +
              element("p", (matrix.interrupted ? "Interrupted; build " : "Build ") + matrix.build);
  for (const std::string& trouble : matrix.broken) html += element("pre", "✗ " + trouble);
  if (const auto gap = matrix.inconclusive())
    html += element("pre", "? inconclusive: " + gap->text());
  for (const MatrixRow& row : matrix.rows) {
    if (!row.refused_because.empty())
      html +=
          element("p", fmt::format("{} on {}: {}.", row.committer, row.store, row.refused_because));
  }
  if (!matrix.rows.empty()) html += verdicts_part(matrix, path);
  std::vector<HtmlRow> attributes;
  attributes.reserve(matrix.attributes.size());
  for (const Attribute& each : matrix.attributes)
    attributes.push_back({each.committer, each.name,
                          link_to(each.page_path, path, each.holds ? "yes" : "no"),
                          with_commas(each.runs)});
  if (!attributes.empty())
    html +=
        section("Attributes", html_table({"Committer", "Attribute", "Holds", "Runs"}, attributes));
  for (const std::string& reason : matrix.impossible) html += element("p", "– " + reason);
  return html_document("Matrix · Revenant", html);
}

}  // namespace revenant::reports
