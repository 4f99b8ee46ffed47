#include "faults/plan/case_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/knob_json.h"

namespace revenant::faults {

Json run_to_json(const Case& run) {
  Json knobs = Json::object();
  for (const auto& [knob, value] : run.knobs.entries())
    knobs[std::string(knob->name)] = knob_to_json(*knob, value);
  return {{"seed", raw(run.seed)},
          {"profile", kProfileNames.at(sim::raw(run.profile))},
          {"chosen", knobs},
          {"calm", sim::format_duration(run.calm.time_since_epoch())},
          {"plan", plan_to_json(run.plan.value_or(Plan{}))}};
}

std::string write_case(const CaseFile& file, const std::string& scenario) {
  Json json{{"format", kCaseFormat},
            {"property", file.property},
            {"digest", file.digest},
            {"build", file.build}};
  json.update(run_to_json(file.run));
  if (file.shrinkage) json["shrunk"] = shrinkage_to_json(*file.shrinkage);
  json["scenario"] = Json::parse(scenario);
  return to_compact_text(json);
}

Json shrinkage_to_json(const Shrinkage& shrinkage) {
  Json json{{"from_faults", shrinkage.faults_before},
            {"runs", shrinkage.runs},
            {"cut_short", shrinkage.cut_short},
            {"without_any_fault", kMinimalityNames.at(sim::raw(shrinkage.minimality))},
            {"other_timings", shrinkage.timings ? Json(*shrinkage.timings) : Json{}}};
  if (shrinkage.needs_no_fault) json["fails_without_faults"] = true;
  if (shrinkage.operations_before > 0)
    json.update(
        {{"from_operations", shrinkage.operations_before}, {"operations", shrinkage.operations}});
  return json;
}

Shrinkage read_shrinkage(const JsonValue& shrunk) {
  shrunk.allow_only({"from_faults", "runs", "cut_short", "without_any_fault", "other_timings",
                     "from_operations", "operations", "fails_without_faults"});
  Shrinkage shrinkage{
      shrunk.at("from_faults").natural(), shrunk.at("runs").natural(),
      shrunk.at("cut_short").boolean(),
      static_cast<Minimality>(shrunk.at("without_any_fault").one_of("outcome", kMinimalityNames))};
  if (const JsonValue timings = shrunk.at("other_timings"); !timings.json().is_null())
    shrinkage.timings = timings.natural();
  if (const auto race = shrunk.find("fails_without_faults"))
    shrinkage.needs_no_fault = race->boolean();
  if (const auto before = shrunk.find("from_operations")) {
    shrinkage.operations_before = before->natural();
    shrinkage.operations = shrunk.at("operations").natural();
  }
  return shrinkage;
}

bool is_case(const JsonValue& root) {
  return root.is_object() && (root.find("scenario") || (root.find("seed") && root.find("plan")));
}

JsonValue scenario_of_case(const JsonValue& root) {
  const JsonValue format = root.at("format");
  if (format.integer(1, INT32_MAX) > kCaseFormat) {
    format.refuse("this case needs a newer Revenant: this one reads formats up to {}", kCaseFormat);
  }
  root.allow_only({"format", "property", "digest", "build", "scenario", "seed", "profile", "chosen",
                   "calm", "plan", "shrunk"});
  return root.at("scenario");
}

CaseFile read_case(const JsonValue& root, const sim::Catalog<sim::Knob>& knobs) {
  CaseFile file;
  file.run.seed = sim::Seed{root.at("seed").natural()};
  file.run.profile = static_cast<Profile>(root.at("profile").one_of("profile", kProfileNames));
  read_knobs(root.at("chosen"), "setting or knob", knobs, file.run.knobs);
  file.run.calm = sim::Instant{root.at("calm").duration()};
  file.run.plan = read_plan(root.at("plan"));
  if (const auto property = root.find("property")) file.property = property->text();
  if (const auto digest = root.find("digest")) file.digest = digest->text();
  if (const auto build = root.find("build")) file.build = build->text();
  if (const auto shrunk = root.find("shrunk")) file.shrinkage = read_shrinkage(*shrunk);
  return file;
}

std::string format_digest(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

}  // namespace revenant::faults
