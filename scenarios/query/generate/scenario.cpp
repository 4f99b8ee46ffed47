#include <nlohmann/json.hpp>

#include "scenarios/query/generate/expressions.h"
#include "scenarios/query/generate/generators.h"
#include "scenarios/query/load/table_reader.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

/// An object whose every value is a list, with one item of each list. A null leaves the key out.
Json one_of_each(faults::Dice& dice, const char* choices) {
  const Json lists = Json::parse(choices);
  Json chosen = Json::object();
  for (const auto& entry : lists.items()) {
    const Json value = dice.pick(entry.value());
    if (!value.is_null()) chosen[entry.key()] = value;
  }
  return chosen;
}

/// One or two columns; in `keyed` percent of the draws the first is the key.
Json some_columns(faults::Dice& dice, const model::Schema& schema, std::size_t keyed) {
  Json names = Json::array({dice.percent(keyed) ? "k" : dice.pick(schema).name});
  if (const std::string second = dice.pick(schema).name; dice.percent(25) && names[0] != second)
    names.push_back(second);
  return names;
}

Json random_entry(faults::Dice& dice, const model::Table& table, bool needs_buckets,
                  std::size_t by_key) {
  Json entry{{"files_per_bucket", dice.between(1, 3)}};
  if (dice.percent(80) || needs_buckets) {
    entry["bucketed_by"] =
        dice.percent(by_key) ? Json::array({"k"}) : some_columns(dice, table.schema, 30);
    entry["buckets"] = dice.pick(std::array{1, 2, 3, 4, 4, 8});
  }
  if (dice.percent(80)) entry["sorted_by"] = some_columns(dice, table.schema, 60);
  if (dice.percent(30)) entry["partitioned_by"] = some_columns(dice, table.schema, 0);
  write_inline_rows(table, entry);
  return entry;
}

}  // namespace

std::string random_scenario(faults::Dice& dice, const NamedTables& tables,
                            const std::vector<std::string>& statements) {
  Json scenario = one_of_each(dice, R"({
    "store": ["s3", "hdfs"],
    "faults": ["swarm", "swarm", "tolerable"],
    "cluster": [{"workers": 1}, {"workers": 2}, {"workers": 3}, {"workers": 5}, {"workers": 8}]})");
  scenario["settings"] = one_of_each(dice, R"({
    "grouped_execution": [null, null, null, null, false],
    "recoverable_grouped_execution": [null, null, null, null, false],
    "colocated_join": [null, null, null, false],
    "hive.optimize_mismatched_bucket_count": [true, true, false],
    "join_distribution_type": [null, null, "PARTITIONED", "PARTITIONED", "BROADCAST"],
    "hash_partition_count": [1, 2, 4, 7],
    "hive.virtual_bucket_count": [null, null, 3],
    "batch_mode": [null, null, null, null, true],
    "exchange_materialization_strategy": [null, null, null, "ALL", "AUTOMATIC"],
    "cte_materialization_strategy": [null, "ALL"],
    "hive.order_based_execution_enabled": [true, true, true, false],
    "segmented_aggregation_enabled": [true, true, true, false],
    "hive.max_split_size": [null, null, 150],
    "query.remote-task.max-error-duration": [null, null, null, "15s", "60s"],
    "task.status-refresh-max-wait": [null, null, null, "2s"]})");
  for (const std::string& statement : statements)
    scenario["sql"].push_back(sql_for(SqlReader::revenant, statement));
  const bool needs_buckets = scenario["sql"].dump().find("$bucket") != std::string::npos;
  const std::size_t by_key = dice.percent(50) ? 100 : 50;
  for (const auto& [name, table] : tables)
    scenario["tables"][name] = random_entry(dice, table, needs_buckets, by_key);
  return faults::to_compact_text(scenario);
}

std::string with_random_protocol(faults::Dice& dice, const std::string& scenario, bool appends) {
  Json json = Json::parse(scenario);
  json.update(one_of_each(dice, R"({
    "store": ["s3", "s3-eventual", "hdfs", "posix"],
    "committer": ["fenced", "snapshot"],
    "policy": [null, null, "spark", "mapreduce"],
    "knobs": [null, null, null, {"store.tries": 1}, {"store.tries": 2}]})"));
  const auto query = json["sql"].back().get<std::string>();
  if (dice.percent(15)) {
    const char* other =
        dice.percent(50) && appends ? "INSERT INTO result " : "CREATE TABLE result0 AS ";
    json["sql"].push_back(Json::array({"INSERT INTO result " + query, other + query}));
  }
  if (dice.percent(15)) json["sql"].push_back("INSERT INTO result " + query);
  if (dice.percent(30)) json["sql"].push_back("CREATE TABLE copied AS SELECT * FROM result");
  return faults::to_compact_text(json);
}

}  // namespace revenant::scenarios
