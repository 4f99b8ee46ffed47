#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "reports/formats/experiment_formats.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string_view one_or_both(std::uint64_t count, std::uint64_t of,
                             const std::array<std::string_view, 3>& none_some_all) {
  if (count == 0) return none_some_all[0];
  return count < of ? none_some_all[1] : none_some_all[2];
}

std::string name_of(const Cell& cell) { return cell.property + (cell.is_confirmed ? "†" : ""); }

/// Cells that held after the same effort share a line, and so do those untested for one reason.
std::string held_text(const MatrixRow& row) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const Cell& cell : row.cells) {
    if (cell.breach) continue;
    std::string effort = "✓ held in " + effort_text(cell);
    if (!cell.untested_because.empty()) effort = "? not tested, since " + cell.untested_because;
    if (!cell.vacuous_because.empty()) effort = "– not tested, since " + cell.vacuous_because;
    if (groups.empty() || groups.back().first != effort) groups.push_back({effort, {}});
    groups.back().second.push_back(name_of(cell));
  }
  std::string text;
  for (const auto& [effort, properties] : groups)
    text += fmt::format("  {}\n{}", effort, labelled_list("", properties));
  return text;
}

std::string row_text(const MatrixRow& row) {
  std::string text = fmt::format("{} on {}\n", row.committer, row.store);
  if (!row.refused_because.empty()) text += fmt::format("  ! {}\n", row.refused_because);
  for (const Cell& cell : row.cells) {
    if (!cell.breach) continue;
    const Breach& breach = *cell.breach;
    text += fmt::format("  ✗ {}: {}; {}; {}\n      {}\n      {}\n", name_of(cell),
                        fewest_faults(breach), conditions_text(breach, row), damage_text(breach),
                        hanging(breach.message, "      "), breach.case_path);
  }
  text += held_text(row);
  for (const CommitCost& cost : row.costs)
    text +=
        fmt::format("  {:>11}: task commit {:.3f} s, job commit {:.3f} s, {}{}\n",
                    counted(cost.files, "file"), sim::in_seconds(cost.task_commit),
                    sim::in_seconds(cost.job_commit), counted(cost.usage.requests(), "request"),
                    cost.usage.dollars() > 0 ? fmt::format(", ${:.6f}", cost.usage.dollars()) : "");
  return text + '\n';
}

}  // namespace

std::string fewest_faults(const Breach& breach) {
  return breach.plan.empty() ? "without any fault" : counted(breach.plan.size(), "fault");
}

std::string effort_text(const Cell& cell) {
  if (cell.depth == 0) return counted(cell.seeds, "seed") + ", with no exhaustive search";
  return fmt::format("{} and all {} of {}", counted(cell.seeds, "seed"),
                     counted(cell.placements, "placement"), counted(cell.depth, "fault"));
}

std::string conditions_text(const Breach& breach, const MatrixRow& row) {
  std::vector<std::string> parts;
  std::set<std::string> told;
  for (const Variant& variant : breach.under) {
    const auto has_its_policy = [&](const Variant& each) { return each.policy == variant.policy; };
    if (std::ranges::count_if(breach.under, has_its_policy) <
        std::ranges::count_if(row.variants, has_its_policy)) {
      parts.push_back(fmt::format("{} with {} names", variant.policy, variant.names));
    } else if (told.insert(variant.policy).second) {
      parts.push_back(variant.policy);
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string damage_text(const Breach& breach) {
  return fmt::format(
      "{}, {}",
      one_or_both(breach.permanent_runs, breach.runs,
                  {"transient", "transient or permanent", "permanent"}),
      one_or_both(breach.silent_runs, breach.runs, {"visible", "visible or silent", "silent"}));
}

std::string matrix_text(const Matrix& matrix) {
  std::string text;
  for (const MatrixRow& row : matrix.rows) text += row_text(row);
  if (!matrix.rows.empty())
    text += fmt::format(
        "{}\n{}\n{}\n{}\nGive a case to `replay` for its story. docs/properties.md defines the "
        "rest.\n",
        kConcurrentLegend, kSameTableLegend, kOverwriteLegend, kConfirmedLegend);
  std::string_view committer;
  for (const Attribute& attribute : matrix.attributes) {
    if (std::exchange(committer, attribute.committer) != attribute.committer)
      text += fmt::format("{} on s3\n", committer);
    text += fmt::format("  {:<36}{:<4}({}){}{}\n", attribute.name, attribute.holds ? "yes" : "no",
                        counted(attribute.runs, "run"), attribute.case_path.empty() ? "" : "  ",
                        attribute.case_path);
  }
  for (const std::string& reason : matrix.impossible) text += "– " + reason + '\n';
  for (const std::string& trouble : matrix.broken) text += "✗ " + hanging(trouble, "    ") + '\n';
  if (matrix.interrupted) text += "! interrupted; what was not finished is left out\n";
  if (const auto gap = matrix.inconclusive())
    text += fmt::format("? inconclusive: {}\n", gap->text());
  return printable(text);
}

}  // namespace revenant::reports
