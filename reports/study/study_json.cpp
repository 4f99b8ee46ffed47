#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"
#include "reports/formats/json_report.h"
#include "reports/study/study_formats.h"

namespace revenant::reports {
namespace {

using faults::Json;

constexpr std::int64_t kStudyFormat = 1;

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"low", estimate.low ? Json(*estimate.low) : Json{}},
          {"high", estimate.high ? Json(*estimate.high) : Json{}},
          {"runs", estimate.runs}};
}

Estimate read_estimate(const faults::JsonValue& json) {
  const auto number = [&](const char* key) { return json.at(key).number(0, 1e300); };
  const auto end = [&](const char* key) {
    return json.at(key).is_null() ? std::nullopt : std::optional(number(key));
  };
  return {number("value"), end("low"), end("high"), json.at("runs").natural()};
}

Json point_json(const Study& study, const StudyPoint& point) {
  Json json{{"at", Json::object()},
            {"runs", point.report.summary.runs},
            {"broken_runs", point.report.summary.broken_runs},
            {"digest", faults::format_digest(point.report.summary.digest)},
            {"metrics", Json::object()},
            {"violations", Json::array()}};
  for (std::size_t i = 0; i < study.keys.size(); ++i) json["at"][study.keys[i]] = point.levels[i];
  for (const Metric& metric : study_metrics()) {
    const std::string key(metric.key);
    Json& entry = json["metrics"][key];
    if (point.estimates.contains(key)) entry = estimate_json(point.estimates.at(key));
    if (point.change_in(metric).empty()) continue;
    entry["baseline"] = estimate_json(point.baseline->at(key));
    entry["change"] = point.change_in(metric);
  }
  for (const auto& [property, finding] : point.report.summary.findings)
    json["violations"].push_back(
        {{"property", property},
         {"runs", finding.runs},
         {"seed", raw(finding.seed)},
         {"replay", fmt::format("{} --seed {}", point.replay, raw(finding.seed))}});
  json["failures"] = point.report.summary.jobs_by_failure;
  json.update(verdict_keys(point.report));
  return json;
}

}  // namespace

std::string study_json(const Study& study) {
  Json points = Json::array();
  for (const StudyPoint& point : study.points) points.push_back(point_json(study, point));
  return faults::to_compact_text(
      {{"format", kStudyFormat},
       {"build", study.build},
       {"title", study.title},
       {"set", study.assignments},
       {"first_seed", study.first_seed},
       {"seeds", study.seeds},
       {"confidence", kConfidence},
       {"baseline_build", study.baseline_build ? Json(*study.baseline_build) : Json{}},
       {"points", std::move(points)},
       {"inconclusive", gap_json(study.inconclusive())},
       {"interrupted", study.interrupted},
       {"notes", study.notes}});
}

void read_baseline(const faults::JsonValue& root, Study& study) {
  if (!root.is_object() || !root.find("points"))
    root.refuse("this is no result of a study; save one with: study SCENARIO --json");
  if (root.at("format").integer(1, INT32_MAX) > kStudyFormat)
    root.at("format").refuse("this result needs a newer Revenant");
  study.baseline_build = root.at("build").text();
  using Levels = std::map<std::string, std::string>;
  std::map<Levels, Estimates> stored;
  for (const faults::JsonValue& point : root.at("points").items()) {
    Levels levels;
    for (const faults::JsonValue& level : point.at("at").members())
      levels[level.key()] = level.text();
    Estimates& estimates = stored[levels];
    for (const faults::JsonValue& metric : point.at("metrics").members()) {
      if (!metric.is_null()) estimates[metric.key()] = read_estimate(metric);
    }
  }
  std::size_t shared = 0;
  for (StudyPoint& point : study.points) {
    Levels levels;
    for (std::size_t i = 0; i < study.keys.size(); ++i) levels[study.keys[i]] = point.levels[i];
    if (stored.contains(levels)) point.baseline = stored.at(levels);
    shared += stored.count(levels);
  }
  if (shared == 0) root.at("points").refuse("the baseline has none of this study's points");
  if (shared < study.points.size())
    study.notes.push_back(fmt::format("! the baseline lacks {} of the {} points",
                                      study.points.size() - shared, study.points.size()));
  std::vector<std::string> assignments;
  for (const faults::JsonValue& each : root.at("set").items()) assignments.push_back(each.text());
  if (assignments != study.assignments)
    study.notes.push_back(fmt::format("! the baseline had {}--set {}",
                                      assignments.empty() ? "no " : "",
                                      fmt::join(assignments, " --set ")));
  if (const std::string title = root.at("title").text(); title != study.title)
    study.notes.push_back(fmt::format("! the baseline is of \"{}\"", title));
}

}  // namespace revenant::reports
