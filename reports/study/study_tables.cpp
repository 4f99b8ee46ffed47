// A study as a table: for the terminal, and on a page.

#include <algorithm>

#include <fmt/format.h>

#include "reports/html/markup.h"
#include "reports/study/study_formats.h"
#include "reports/text/escaping.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

/// Its heading, and then a cell for each point.
using StudyColumn = std::vector<std::string>;

std::string estimate_text(const Metric& metric, const Estimates& estimates) {
  const auto found = estimates.find(metric.key);
  if (found == estimates.end()) return "-";
  const auto& [value, low, high, runs] = found->second;
  const auto end = [&](std::optional<double> bound) {
    return bound ? metric.text_of(*bound) : "?";
  };
  const std::string text = metric.text_of(value);
  return end(low) == text && end(high) == text
             ? text
             : fmt::format("{} [{}, {}]", text, end(low), end(high));
}

std::vector<StudyColumn> columns_of(const Study& study) {
  std::vector<StudyColumn> columns;
  for (std::size_t i = 0; i < study.keys.size(); ++i) {
    columns.push_back({printable(study.keys[i])});
    for (const StudyPoint& point : study.points)
      columns.back().push_back(printable(point.levels[i]));
  }
  for (const Metric* metric : study.measured(true)) {
    columns.push_back({std::string(metric->title)});
    for (const StudyPoint& point : study.points)
      columns.back().push_back(
          point.leaves_untested(*metric) ? "not tested" : estimate_text(*metric, point.estimates));
  }
  for (StudyColumn& column : columns) {
    for (std::string& cell : column) std::ranges::replace(cell, '\n', ' ');
  }
  return columns;
}

/// The metrics go into as many tables as they need, and each begins with the `keys` columns.
std::string wrapped_tables(const std::vector<StudyColumn>& columns, std::size_t keys) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  StudyColumn start;
  StudyColumn lines(columns.empty() ? 0 : columns.front().size());
  const auto flush = [&] {
    for (const std::string& line : lines)
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    text += '\n';
    lines = start;
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i == keys) start = lines;
    std::size_t width = 0;
    for (const std::string& cell : columns[i]) width = std::max(width, cell.size());
    if (i > keys && lines.front().size() + width > kWidth) flush();
    for (std::size_t row = 0; row < lines.size(); ++row)
      lines[row] += fmt::format("{:<{}}  ", columns[i][row], width);
  }
  flush();
  return text;
}

std::string changes_text(const Study& study) {
  std::string text;
  for (const StudyPoint& point : study.points) {
    for (const Metric& metric : study_metrics()) {
      const std::string_view change = point.change_in(metric);
      if (change.empty() || change == "same") continue;
      text += fmt::format("  {:<7}{}{}{} from {} to {}\n", change, study.label_of(point),
                          study.keys.empty() ? "" : ": ", metric.title,
                          estimate_text(metric, *point.baseline),
                          estimate_text(metric, point.estimates));
    }
  }
  return fmt::format("against the baseline of build {}{}\n{}", *study.baseline_build,
                     text.empty() ? ", no figure has moved beyond its interval" : ":", text);
}

std::string remarks_text(const Study& study) {
  std::string text = study.baseline_build ? changes_text(study) : "";
  for (const StudyPoint& point : study.points) {
    const Summary& summary = point.report.summary;
    const std::string label = study.keys.empty() ? "the scenario" : study.label_of(point);
    if (!summary.run_errors.empty()) {
      const RunError& first = summary.run_errors.front();
      text += fmt::format("✗ {}: {} broke; {}: {}\n    {} --seed {}\n", label,
                          counted(summary.broken_runs, "run"), first.kind,
                          hanging(first.message, "    "), point.replay, raw(first.seed));
    }
    for (const std::string& fault : point.report.stale_faults())
      text += fmt::format("✗ {}: the plan's {} never struck\n", label, fault);
    for (const Gap& gap : gaps_in(point.report))
      text += fmt::format("! {}: {}\n", label, gap.reason);
    if (summary.findings.empty()) continue;
    std::vector<std::string> properties;
    properties.reserve(summary.findings.size());
    for (const auto& entry : summary.findings) properties.push_back(entry.first);
    const auto told = summary.findings.contains("rows") ? summary.findings.find("rows")
                                                        : summary.findings.begin();
    text += fmt::format("! {} breaks {}\n    {} --seed {}\n", label, fmt::join(properties, ", "),
                        point.replay, raw(told->second.seed));
  }
  for (const std::string& note : study.notes) text += note + '\n';
  if (const auto gap = study.inconclusive())
    text += fmt::format("? inconclusive: {}\n", gap->text());
  return study.interrupted
             ? text + "! interrupted; the points that were not finished are left out\n"
             : text;
}

std::string method_text(const Study& study) {
  return fmt::format("{} at each of {}; simulated figures, with {:.0f}% confidence intervals",
                     counted(study.seeds, "seed"), counted(study.points.size(), "point"),
                     100 * kConfidence);
}

}  // namespace

std::string study_text(const Study& study) {
  return printable(fmt::format("{}\n{}\n\n{}{}", study.title, method_text(study),
                               wrapped_tables(columns_of(study), study.keys.size()),
                               remarks_text(study)));
}

std::string study_page(const Study& study) {
  Html html =
      element("h1", study.title) + element("p", method_text(study) + "; build " + study.build);
  for (const Metric* metric : study.measured()) html += Html::trusted(study_plot(study, *metric));
  HtmlRow head;
  std::vector<HtmlRow> rows(study.points.size());
  for (const StudyColumn& column : columns_of(study)) {
    head.emplace_back(column.front());
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i].push_back(element("span", column[i + 1], {{"class", "cell"}}));
  }
  html += html_table(head, rows);
  if (const std::string remarks = remarks_text(study); !remarks.empty())
    html += element("pre", remarks);
  return html_document(study.title + " · Revenant", html);
}

}  // namespace revenant::reports
