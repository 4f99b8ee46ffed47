#include <nlohmann/json.hpp>

#include "engine/planner/describe.h"
#include "scenarios/query/run/exports.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

Json description_json(const engine::Description& description) {
  return {{"operator", description.name},
          {"detail", description.detail},
          {"why", description.why},
          {"inputs", Json::array()}};
}

Json operator_json(const engine::Operator& node) {
  Json json = description_json(describe(node));
  for (const engine::Operator& input : node.inputs) json["inputs"].push_back(operator_json(input));
  return json;
}

void add_mark(const char* name, const engine::Mark& mark, Json& json) {
  json[name] = mark.holds;
  json["why"][name] = mark.why;
}

Json stage_json(const engine::Fragment& fragment) {
  Json json{{"stage", fragment.id},
            {"first_unit", fragment.units.first},
            {"units", fragment.units.count},
            {"tasks", fragment.tasks}};
  add_mark("grouped", fragment.grouped, json);
  add_mark("dynamic", fragment.dynamic, json);
  add_mark("recoverable", fragment.recoverable, json);
  json["plan"] = description_json(describe_output(fragment));
  json["plan"]["inputs"].push_back(operator_json(fragment.root));
  return json;
}

Json job_json(const Job& job) {
  const engine::JobPlan& plan = *job.plan;
  Json json{{"job", plan.job},
            {"table", job.statement.target.name},
            {"estimated_peak_memory", static_cast<std::uint64_t>(plan.estimated_peak_memory)}};
  add_mark("materializes_exchanges", plan.materializes_exchanges, json);
  for (const engine::Section& section : plan.sections) {
    Json entry{{"section", section.id()}, {"needs", section.needs}};
    add_mark("restartable", section.restartable, entry);
    for (const model::StageId stage : section.stages)
      entry["stages"].push_back(stage_json(plan[stage]));
    json["sections"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

std::string plans_as_json(const QueryScenario& scenario) {
  Json json{{"format", 1}, {"tables", Json::array()}};
  for (const auto& [name, table] : scenario.tables) {
    Json columns = Json::array();
    for (const model::Field& field : table.content.schema)
      columns.push_back({{"name", field.name}, {"type", name_of(field.type)}});
    json["tables"].push_back(
        {{"table", name}, {"rows", table.content.data.rows}, {"columns", std::move(columns)}});
  }
  for (const Job& job : scenario.jobs) json["jobs"].push_back(job_json(job));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace revenant::scenarios
