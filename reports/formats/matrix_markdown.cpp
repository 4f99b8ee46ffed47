#include <algorithm>

#include <fmt/format.h>

#include "reports/formats/experiment_formats.h"
#include "reports/story/narration.h"
#include "reports/text/escaping.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

using Columns = std::vector<std::string>;

std::string table_line(Columns columns) {
  for (std::string& column : columns) column = as_markdown(column);
  return fmt::format("| {} |\n", fmt::join(columns, " | "));
}

std::string table_head(const Columns& columns) {
  return table_line(columns) +
         fmt::format("|{}|\n", fmt::join(Columns(columns.size(), "---"), "|"));
}

std::string verdicts_table(const Matrix& matrix) {
  Columns head{"Committer", "Store"};
  for (const Cell& cell : matrix.rows.front().cells) head.push_back(cell.property);
  std::string text = table_head(head);
  std::uint64_t seeds = UINT64_MAX;
  std::size_t depth = 0;
  std::string refusals;
  for (const MatrixRow& row : matrix.rows) {
    Columns columns{row.committer, row.store};
    for (const Cell& cell : row.cells) {
      const char* tested = cell.untested_because.empty() ? "✓" : "?";
      const char* held = cell.vacuous_because.empty() ? tested : "–";
      columns.push_back(cell.breach ? "✗ " + fewest_faults(*cell.breach) : held);
      if (cell.is_confirmed) columns.back() += "†";
      if (cell.vacuous_because.empty()) seeds = std::min(seeds, cell.seeds);
      depth = std::max(depth, cell.depth);
    }
    text += table_line(columns);
    if (!row.refused_because.empty())
      refusals += fmt::format("\n{} on {}: {}.\n", as_markdown(row.committer), row.store,
                              row.refused_because);
  }
  return fmt::format(
      "## Verdicts\n\n✓ held in at least {}{}. ✗ violated, with the fewest faults found. ? not "
      "tested. – cannot "
      "happen here, as a stale listing on a store that never lags.\n{}\n{}\n{}\n{}\n\n{}",
      counted(seeds, "seed"),
      depth == 0 ? ""
                 : " and, but for `concurrent` and `same-table`, under every placement of " +
                       counted(depth, "fault") + " in a small job",
      kConcurrentLegend, kSameTableLegend, kOverwriteLegend, kConfirmedLegend, text + refusals);
}

std::string breaches_table(const Matrix& matrix) {
  std::string text;
  for (const MatrixRow& row : matrix.rows) {
    for (const Cell& cell : row.cells) {
      if (!cell.breach) continue;
      Columns faults;
      for (const faults::Fault& fault : cell.breach->plan)
        faults.emplace_back(info(fault.kind).name);
      if (faults.empty()) faults.emplace_back("none");
      text +=
          table_line({row.committer, row.store, cell.property, conditions_text(*cell.breach, row),
                      damage_text(*cell.breach), fmt::format("{}", fmt::join(faults, ", "))});
    }
  }
  if (text.empty()) return text;
  return "\n## Violations\n\n" +
         table_head(
             {"Committer", "Store", "Property", "Found under", "Damage", "Faults of its case"}) +
         text;
}

std::string costs_table(const Matrix& matrix) {
  std::string text;
  for (const MatrixRow& row : matrix.rows) {
    for (const CommitCost& cost : row.costs)
      text += table_line({row.committer, row.store, with_commas(cost.files),
                          fmt::format("{:.2f}", sim::in_seconds(cost.task_commit)),
                          fmt::format("{:.2f}", sim::in_seconds(cost.job_commit)),
                          with_commas(cost.usage.requests()), with_commas(cost.usage.bytes_copied),
                          fmt::format("{:.5f}", cost.usage.dollars())});
  }
  return "\n## Simulated cost\n\n" +
         table_head({"Committer", "Store", "Files", "Task commit, s", "Job commit, s", "Requests",
                     "Bytes copied", "Dollars"}) +
         text;
}

std::string attributes_table(const std::vector<Attribute>& attributes) {
  Columns head{"Attribute"};
  std::vector<Columns> lines;
  std::size_t line = 0;
  for (const Attribute& attribute : attributes) {
    if (head.size() == 1 || head.back() != attribute.committer) {
      head.push_back(attribute.committer);
      line = 0;
    }
    if (line == lines.size()) lines.push_back({attribute.name});
    lines[line++].emplace_back(attribute.holds ? "yes" : "no");
  }
  std::string text = table_head(head);
  for (const Columns& columns : lines) text += table_line(columns);
  return text;
}

}  // namespace

std::string matrix_markdown(const Matrix& matrix) {
  std::string text;
  if (!matrix.rows.empty())
    text = verdicts_table(matrix) + breaches_table(matrix) + costs_table(matrix);
  if (!matrix.attributes.empty()) text += attributes_table(matrix.attributes);
  if (!matrix.impossible.empty()) text += "\n## Pairs that cannot exist\n\n";
  for (const std::string& reason : matrix.impossible) text += "- " + as_markdown(reason) + '\n';
  for (const std::string& trouble : matrix.broken) text += "\n✗ " + as_markdown(trouble) + '\n';
  if (const auto gap = matrix.inconclusive())
    text += "\n? inconclusive: " + as_markdown(gap->text()) + '\n';
  if (matrix.interrupted) text += "\nInterrupted; what was not finished is left out.\n";
  return text;
}

}  // namespace revenant::reports
