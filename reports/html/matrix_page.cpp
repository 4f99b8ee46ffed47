#include <fmt/format.h>

#include "reports/formats/experiment_formats.h"
#include "reports/html/markup.h"
#include "reports/html/pages.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

Html verdict_cell(const MatrixRow& row, const Cell& cell, const std::filesystem::path& page) {
  const std::string dagger = cell.is_confirmed ? "†" : "";
  if (cell.verdict() == Verdict::held)
    return element("span", "✓" + dagger,
                   {{"class", "good"}, {"title", "held in " + effort_text(cell)}});
  if (!cell.breach)
    return element(
        "span", (cell.vacuous_because.empty() ? "?" : "–") + dagger,
        {{"title", "not tested, since " + cell.vacuous_because + cell.untested_because}});
  const Breach& breach = *cell.breach;
  return link_to(breach.page_path, page, "✗" + dagger + element("small", fewest_faults(breach)),
                 {{"class", "bad cell"},
                  {"title", breach.message},
                  {"aria-label", fmt::format("{} on {} breaks {}, {}", row.committer, row.store,
                                             cell.property, fewest_faults(breach))}});
}

/// The legends are Markdown, with names between backquotes.
Html with_code(std::string_view text) {
  Html html;
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const std::string_view piece = text.substr(0, text.find('`'));
    html += is_code ? element("code", piece) : Html(piece);
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
  }
  return html;
}

Html columns_table(const MatrixRow& row) {
  std::vector<HtmlRow> lines;
  for (const Cell& cell : row.cells) {
    if (const std::string promise = Goals{}.promise_of(cell.property); !promise.empty())
      lines.push_back({cell.property, promise});
  }
  return hint("These columns are of one job that has its table to itself, under faults.") +
         html_table({"Column", "What it promises"}, lines) +
         element("p", with_code(fmt::format("The other columns are special cases. {} {} {} {}",
                                            kListingLegend, kConcurrentLegend, kSameTableLegend,
                                            kOverwriteLegend)));
}

/// Cells of one row with the same effort share a line.
void add_efforts(const MatrixRow& row, std::vector<HtmlRow>& lines) {
  std::vector<std::pair<std::string, std::string>> groups;
  for (const Cell& cell : row.cells) {
    const std::string effort =
        cell.verdict() == Verdict::not_tested
            ? "not tested, since " + cell.vacuous_because + cell.untested_because
            : effort_text(cell);
    if (groups.empty() || groups.back().first != effort)
      groups.emplace_back(effort, cell.property);
    else
      groups.back().second += ", " + cell.property;
  }
  for (const auto& [effort, columns] : groups)
    lines.push_back({row.committer, row.store, columns, effort});
}

Html verdicts_part(const Matrix& matrix, const std::filesystem::path& page) {
  HtmlRow head{"Committer on store"};
  for (const Cell& cell : matrix.rows.front().cells) head.push_back(element("span", cell.property));
  std::vector<HtmlRow> verdicts;
  std::vector<HtmlRow> breaches;
  std::vector<HtmlRow> costs;
  std::vector<HtmlRow> efforts;
  std::vector<HtmlRow> reach;
  for (const MatrixRow& row : matrix.rows) {
    HtmlRow& line =
        verdicts.emplace_back(HtmlRow{element("b", row.committer) + " on " + row.store});
    for (const Cell& cell : row.cells) {
      line.push_back(verdict_cell(row, cell, page));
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
    add_efforts(row, efforts);
    reach.push_back({row.committer, row.store, with_commas(row.jobs_succeeded),
                     with_commas(row.jobs_failed), with_commas(row.faults_struck),
                     fmt::format("{}", fmt::join(row.never_hit, "; "))});
  }
  return section("Verdicts", hint(fmt::format(
                                 "✓ held. ✗ violated, with the fewest faults that were found to do "
                                 "it; it opens its report. ? not tested. – cannot happen here. {}",
                                 kConfirmedLegend)) +
                                 element("div", html_table(head, verdicts), {{"class", "grid"}})) +
         section("Columns", columns_table(matrix.rows.front())) +
         section(
             "Violations",
             hint("Under names the commit policies that break it: who may commit, and what "
                  "follows a failure, as in Presto, Spark or MapReduce. Names are equal if all "
                  "attempts of a task give their files the same ones. Damage is permanent if it "
                  "outlasts the run, and silent if all that was reported was success.") +
                 html_table({"Committer", "Store", "Column", "Under", "Damage", "First case"},
                            breaches)) +
         section(
             "What was tried",
             hint("A seed is one run under random faults and timing. A placement is one fault at "
                  "one moment of one call. A probe names a rare moment that is worth reaching.") +
                 html_table({"Committer", "Store", "Columns", "Effort"}, efforts) +
                 html_table({"Committer", "Store", "Jobs succeeded", "Jobs failed", "Faults struck",
                             "Probes never hit"},
                            reach)) +
         section("Costs", hint("Each line is one simulated job without faults that writes so many "
                               "files. Dollars are at S3's prices for requests.") +
                              html_table({"Committer", "Store", "Files", "Task commit",
                                          "Job commit", "Requests", "Dollars"},
                                         costs));
}

}  // namespace

std::string matrix_page(const Matrix& matrix, const std::filesystem::path& path) {
  Html html = element("h1", "Committers on stores") +
              element("p", (matrix.interrupted ? "Interrupted; build " : "Build ") + matrix.build);
  if (!matrix.assignments.empty())
    html += element("p", "Every run had --set " + matrix.assignments + ".");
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
