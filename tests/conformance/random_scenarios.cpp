#include "tests/conformance/random_scenarios.h"

#include <nlohmann/json.hpp>

#include "model/data/csv_writer.h"
#include "scenarios/query/scenario_file.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

/// An object whose every value is a list, with one item of each list. A null leaves the key out.
nlohmann::json one_of_each(sim::Random& random, const char* choices) {
  const auto lists = nlohmann::json::parse(choices);
  auto chosen = nlohmann::json::object();
  for (const auto& entry : lists.items()) {
    const nlohmann::json& value = entry.value().at(random.below(entry.value().size()));
    if (!value.is_null()) chosen[entry.key()] = value;
  }
  return chosen;
}

nlohmann::json random_table(sim::Random& random, const std::string& name, const model::Table& table,
                            ScratchFolder& folder) {
  auto entry = one_of_each(random, R"({
    "bucketed_by": [null, null, ["k"], ["k"], ["k"], ["k"], ["k"], ["k"], ["s"], ["k", "s"], ["x"]], "buckets": [1, 2, 3, 4, 4, 8],
    "sorted_by": [null, ["k"], ["k", "s"], ["s", "k"], ["x", "k"]], "partitioned_by": [null, null, null, null, ["b"], ["d", "b"]],
    "files_per_bucket": [1, 2, 3]})");
  if (!entry.contains("bucketed_by")) entry.erase("buckets");
  std::vector<model::Row> rows(table.data.rows);
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = table.data.row(row);
  entry["csv"] = folder.write(name + ".csv", model::write_csv(table.schema, rows));
  for (const auto& [column, type] : table.schema) entry["types"][column] = name_of(type);
  return entry;
}

}  // namespace

std::string random_scenario(sim::Random& random, const NamedTables& tables,
                            const std::vector<std::string>& statements, ScratchFolder& folder) {
  auto scenario = one_of_each(
      random,
      R"({"store": ["s3", "hdfs"], "cluster": [{"workers": 1}, {"workers": 2}, {"workers": 3}, {"workers": 5}]})");
  scenario["settings"] = one_of_each(random, R"({
    "grouped_execution": [null, null, null, null, false], "recoverable_grouped_execution": [null, null, null, null, false],
    "colocated_join": [null, null, null, false], "hive.optimize_mismatched_bucket_count": [true, true, false],
    "join_distribution_type": [null, null, "PARTITIONED", "PARTITIONED", "BROADCAST"], "hash_partition_count": [1, 2, 4, 7],
    "hive.virtual_bucket_count": [null, null, 3], "batch_mode": [null, null, null, null, true],
    "exchange_materialization_strategy": [null, null, null, "ALL", "AUTOMATIC"], "cte_materialization_strategy": [null, "ALL"],
    "hive.order_based_execution_enabled": [true, true, true, false], "segmented_aggregation_enabled": [true, true, true, false],
    "hive.max_split_size": [null, null, 150]})");
  for (const auto& [name, table] : tables)
    scenario["tables"][name] = random_table(random, name, table, folder);
  for (const std::string& statement : statements)
    scenario["sql"].push_back(for_revenant(statement));
  return scenario.dump();
}

scenarios::Scenario read_scenario_text(const std::string& text, const ScratchFolder& folder) {
  const scenarios::ScenarioFile file(folder.path("random.json"), text, {});
  return scenarios::read_scenario(file.scenario(), file.folder(), built_in_registry());
}

std::uint64_t query_count(std::uint64_t usual) {
  const char* given = std::getenv("REVENANT_QUERIES");
  return given == nullptr ? usual : std::stoull(given);
}

}  // namespace revenant::testing
