#include "scenarios/experiments/subjects.h"

#include <sstream>
#include <string_view>

#include <nlohmann/json.hpp>

namespace revenant::scenarios {
namespace {

faults::Json around(const Pairing& pairing, const reports::Variant& variant, const char* scenario) {
  faults::Json json = faults::Json::parse(scenario);
  json["store"] = pairing.store;
  json["committer"]["name"] = pairing.committer;
  if (variant.names != "own") json["committer"]["names"] = variant.names;
  json["policy"]["name"] = variant.policy;
  json["knobs"]["writer.file_rows"] = 1;
  return json;
}

}  // namespace

faults::Json scenario_for(Subject subject, const Pairing& pairing,
                          const reports::Variant& variant) {
  faults::Json json = around(pairing, variant, R"({
    "tables": {"events": {
      "columns": {"id": "bigint", "day": "text"},
      "rows": [[1, "a"], [1, "b"], [2, "a"], [2, "b"]],
      "bucketed_by": ["id"], "buckets": 2, "files_per_bucket": 2}},
    "sql": ["CREATE TABLE dataset1 AS SELECT * FROM events"],
    "cluster": {"workers": 2}})");
  faults::Json& sql = json["sql"];
  switch (subject) {
    case Subject::one_unit:
      json["tables"]["events"].merge_patch(
          faults::Json::parse(R"({"rows": [[1, "a"], [1, "b"]], "buckets": 1})"));
      break;
    case Subject::new_table:
      // A file of this row outgrows the swarm's smallest part, so that it takes an upload.
      json["tables"]["events"]["rows"][0][1] = std::string(64, 'a');
      break;
    case Subject::insert:
      json["tables"]["dataset1"] = faults::Json::parse(R"({
        "columns": {"id": "bigint", "day": "text"}, "rows": [[0, "a"], [0, "z"]],
        "partitioned_by": ["day"]})");
      sql = "INSERT INTO dataset1 SELECT * FROM events";
      break;
    case Subject::small_insert:
      json = scenario_for(Subject::insert, pairing, variant);
      json["tables"]["events"] =
          scenario_for(Subject::one_unit, pairing, variant)["tables"]["events"];
      break;
    case Subject::same_table:
      json = scenario_for(Subject::insert, pairing, variant);
      json["sql"] = faults::Json::array({faults::Json::array({json["sql"], json["sql"]})});
      break;
    case Subject::read_afterwards: sql.push_back("SELECT count(*), sum(id) FROM dataset1"); break;
    case Subject::neighbours:
      sql[0] = faults::Json::array({sql[0], "CREATE TABLE dataset10 AS SELECT * FROM events"});
      break;
  }
  return json;
}

faults::Json many_files_scenario(std::size_t files, const Pairing& pairing,
                                 const reports::Variant& variant) {
  faults::Json json = around(pairing, variant, R"({
    "tables": {"events": {
      "generate": {"columns": {"id": {"distribution": "sequential"}}},
      "bucketed_by": ["id"], "buckets": 10, "files_per_bucket": 1}},
    "sql": "CREATE TABLE dataset1 AS SELECT * FROM events",
    "faults": "none"})");
  json["tables"]["events"]["generate"]["rows"] = files;
  return json;
}

extern const std::string_view kKnownCases;

std::vector<KnownCase> known_cases_of(const Pairing& pairing) {
  std::vector<KnownCase> cases;
  std::istringstream lines{std::string(kKnownCases)};
  for (std::string line; std::getline(lines, line);) {
    const faults::Json known = faults::Json::parse(line);
    if (known.at("committer") == pairing.committer && known.at("store") == pairing.store)
      cases.push_back({known.at("cell"), known.at("case").dump()});
  }
  return cases;
}

}  // namespace revenant::scenarios
