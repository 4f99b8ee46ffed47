// Plans for people: as text, and as that text in the boxes of a graph.

#include <fmt/core.h>

#include "engine/planner/describe.h"
#include "reports/text/terminal_text.h"
#include "scenarios/query/run/exports.h"

namespace revenant::scenarios {
namespace {

using Lines = std::vector<std::string>;

std::string mark_line(std::string_view name, const engine::Mark& mark) {
  return fmt::format("{}{}: {}", mark ? "" : "not ", name, mark.why);
}

void add_description(const engine::Description& description, std::size_t depth, Lines& lines) {
  const std::string margin(2 * depth, ' ');
  lines.push_back(fmt::format("{}{}{}{}", margin, description.name,
                              description.detail.empty() ? "" : " ", description.detail));
  if (!description.why.empty()) lines.push_back(fmt::format("{}· {}", margin, description.why));
}

void add_operators(const engine::Operator& node, std::size_t depth, Lines& lines) {
  add_description(describe(node), depth, lines);
  for (const engine::Operator& input : node.inputs) add_operators(input, depth + 1, lines);
}

/// The first line is the heading.
Lines stage_lines(const engine::Fragment& fragment) {
  const model::UnitRange& units = fragment.units;
  const std::string last =
      units.count == 1 ? "" : fmt::format(" to {}", number(units.at(units.count - 1)));
  const std::string tasks = reports::counted(fragment.tasks, "task");
  Lines lines{
      fmt::format(
          "stage {}: {}, unit{} {}{}", number(fragment.id),
          fragment.dynamic || fragment.grouped
              ? fmt::format("{} in {}",
                            reports::counted(units.count, fragment.grouped ? "lifespan" : "unit"),
                            tasks)
              : tasks,
          units.count == 1 ? "" : "s", number(units.first), last),
      mark_line("grouped", fragment.grouped), mark_line("dynamic", fragment.dynamic),
      mark_line("recoverable", fragment.recoverable)};
  add_description(describe_output(fragment), 0, lines);
  add_operators(fragment.root, 1, lines);
  return lines;
}

std::string section_heading(const engine::Section& section, const engine::JobPlan& plan) {
  std::string heading = fmt::format("section {}", number(section.id()));
  for (const model::StageId needed : section.needs)
    heading +=
        fmt::format("{} {}", needed == section.needs.front() ? ", after" : " and", number(needed));
  return plan[section.id()].recoverable
             ? heading
             : fmt::format("{}; {}", heading, mark_line("restartable", section.restartable));
}

std::string job_heading(const Job& job) {
  if (job.statement.target.relation)
    return fmt::format("job {}: {}", number(job.plan->job), job.text);
  return fmt::format("job {}: {} {}", number(job.plan->job),
                     job.statement.creates_target ? "creates" : "inserts into",
                     job.statement.target.name);
}

/// A name or a literal may have line breaks, and must not pass for a line of the plan.
std::string on_one_line(std::string_view line) {
  std::string text;
  for (const char letter : reports::printable(line))
    text += letter == '\n' ? std::string("\\n") : std::string(1, letter);
  return text;
}

std::string table_text(const std::string& name, const model::Table& table) {
  std::string text =
      fmt::format("table {}: {}\n", on_one_line(name), reports::counted(table.data.rows, "row"));
  for (std::size_t i = 0; i < table.schema.size(); ++i) {
    const bool has_reason = i < table.why_text.size() && !table.why_text[i].empty();
    text += fmt::format("  {:<9}  {}{}\n", name_of(table.schema[i].type),
                        on_one_line(table.schema[i].name),
                        has_reason ? " (since " + on_one_line(table.why_text[i]) + ')' : "");
  }
  return text;
}

/// For inside a quoted label, where Graphviz reads backslashes and HTML entities.
std::string graphviz_text(std::string_view line) {
  std::string text;
  for (const char letter : on_one_line(line)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter == '&' ? std::string("&amp;") : std::string(1, letter);
  }
  return text;
}

std::string graphviz_section(const engine::Section& section, const engine::JobPlan& plan) {
  const std::uint32_t job = number(plan.job);
  std::string text =
      fmt::format("    subgraph cluster_{}_{} {{\n      label=\"{}\";\n", job, number(section.id()),
                  graphviz_text(section_heading(section, plan)));
  for (const model::StageId stage : section.stages) {
    text += fmt::format("      stage_{}_{} [label=\"", job, number(stage));
    for (const std::string& line : stage_lines(plan[stage])) text += graphviz_text(line) + "\\l";
    text += "\"];\n";
  }
  return text + "    }\n";
}

}  // namespace

std::string plan_as_text(const engine::JobPlan& plan, std::string_view heading) {
  std::string text =
      fmt::format("{}\n  exchanges are {}\n  estimated peak memory: {} bytes on a worker\n",
                  on_one_line(heading), mark_line("materialized", plan.materializes_exchanges),
                  reports::with_commas(static_cast<std::uint64_t>(plan.estimated_peak_memory)));
  if (plan.estimated_peak_memory > plan.memory_limit)
    text +=
        "  ! that is above the limit. Materialization and concurrent_lifespans_per_task together "
        "lower it\n";
  for (const engine::Section& section : plan.sections) {
    text += fmt::format("\n  {}\n", section_heading(section, plan));
    for (const model::StageId stage : section.stages) {
      std::string_view margin = "    ";
      for (const std::string& line : stage_lines(plan[stage]))
        text += fmt::format("{}{}\n", std::exchange(margin, "      "), on_one_line(line));
    }
  }
  return text;
}

std::string plans_as_text(const QueryScenario& scenario) {
  std::string text;
  for (const auto& [name, table] : scenario.tables) text += table_text(name, table.content);
  for (const std::string& note : scenario.notes) text += on_one_line(note) + '\n';
  for (const Job& job : scenario.jobs)
    text += (text.empty() ? "" : "\n") + plan_as_text(*job.plan, job_heading(job));
  return text;
}

std::string plans_as_graphviz(const std::vector<Job>& jobs) {
  std::string text = "digraph plan {\n  node [shape=box, fontname=monospace];\n";
  for (const Job& job : jobs) {
    const engine::JobPlan& plan = *job.plan;
    text += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", number(plan.job),
                        graphviz_text(job_heading(job)));
    for (const engine::Section& section : plan.sections) text += graphviz_section(section, plan);
    for (const engine::Fragment& fragment : plan.fragments) {
      const auto add_edge = [&](model::StageId from, std::string_view attributes) {
        text += fmt::format("    stage_{0}_{1} -> stage_{0}_{2} [{3}];\n", number(plan.job),
                            number(from), number(fragment.id), attributes);
      };
      for (const model::StageId producer : fragment.producers) add_edge(producer, "label=stream");
      for (const engine::TableScan& scan : fragment.scans) {
        if (scan.producer) add_edge(*scan.producer, R"(label="temporary table", style=dashed)");
      }
    }
    text += "  }\n";
  }
  return text + "}\n";
}

}  // namespace revenant::scenarios
