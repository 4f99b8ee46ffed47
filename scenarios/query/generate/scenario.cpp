#include <nlohmann/json.hpp>

#include "scenarios/query/generate/expressions.h"
#include "scenarios/query/generate/generators.h"
#include "scenarios/query/load/table_reader.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

/// These two have a list of values for each key, in which a null leaves the key out.
const Json& protocol_choices() {
  static const Json choices = Json::parse(R"({
    "store": ["s3", "s3-eventual", "hdfs", "posix"],
    "committer": ["fenced", "snapshot"],
    "policy": [null, null, {"name": "presto", "speculation": true}, "spark",
               {"name": "spark", "speculation": true}, "mapreduce", "mapreduce"],
    "knobs": [null, {"store.tries": 1}, {"store.tries": 2}, {"store.tries": 2}]})");
  return choices;
}

const Json& setting_choices() {
  static const Json choices = Json::parse(R"({
    "grouped_execution": [null, null, null, null, false],
    "recoverable_grouped_execution": [null, null, null, null, false],
    "colocated_join": [null, null, null, false],
    "hive.optimize_mismatched_bucket_count": [true, true, false],
    "join_distribution_type": [null, "PARTITIONED", "BROADCAST"],
    "join_max_broadcast_table_size": [null, null, null, "100B"],
    "hash_partition_count": [1, 2, 2, 4, 7],
    "hive.virtual_bucket_count": [null, null, 3],
    "batch_mode": [null, null, null, null, true],
    "exchange_materialization_strategy": [null, null, null, "AUTOMATIC", "ALL"],
    "cte_materialization_strategy": [null, "ALL"],
    "hive.order_based_execution_enabled": [true, true, true, false],
    "segmented_aggregation_enabled": [true, true, true, false],
    "hive.max_split_size": [null, null, 150],
    "query.remote-task.max-error-duration": [null, null, null, "60s", "15s"],
    "task.status-refresh-max-wait": [null, null, null, "2s"]})");
  return choices;
}

void choose(faults::Dice& dice, const Json::const_iterator& choice, Json& object) {
  if (const Json value = dice.pick(choice.value()); value.is_null())
    object.erase(choice.key());
  else
    object[choice.key()] = value;
}

void choose_all(faults::Dice& dice, const Json& choices, Json& object) {
  for (auto choice = choices.begin(); choice != choices.end(); ++choice)
    choose(dice, choice, object);
}

void choose_one(faults::Dice& dice, const Json& choices, Json& object) {
  choose(dice, std::next(choices.begin(), static_cast<std::ptrdiff_t>(dice.below(choices.size()))),
         object);
}

/// Sets one setting to the last of its values, which is the least usual.
void twist(faults::Dice& dice, Json& settings) {
  const Json& choices = setting_choices();
  const auto choice =
      std::next(choices.begin(), static_cast<std::ptrdiff_t>(dice.below(choices.size())));
  settings[choice.key()] = choice.value().back();
}

/// One or two columns; in `keyed` percent of the draws the first is the key.
Json some_columns(faults::Dice& dice, const model::Schema& schema, std::size_t keyed) {
  Json names = Json::array({dice.percent(keyed) ? "k" : dice.pick(schema).name});
  if (const std::string second = dice.pick(schema).name; dice.percent(25) && names[0] != second)
    names.push_back(second);
  return names;
}

Json random_entry(faults::Dice& dice, const model::Table& table, bool needs_buckets,
                  std::size_t by_key, Focus focus) {
  const bool is_tiny = focus <= Focus::layout;
  const bool is_keyed = focus == Focus::layout && dice.percent(85);
  Json entry{{"files_per_bucket", dice.between(1, is_tiny ? 2 : 3)}};
  if (dice.percent(80) || needs_buckets || is_keyed) {
    entry["bucketed_by"] =
        dice.percent(by_key) ? Json::array({"k"}) : some_columns(dice, table.schema, 30);
    entry["buckets"] =
        dice.pick(is_tiny ? std::array{1, 2, 2, 2, 4, 4} : std::array{1, 2, 3, 4, 4, 8});
  }
  if (dice.percent(80)) entry["sorted_by"] = some_columns(dice, table.schema, is_keyed ? 100 : 60);
  if (is_keyed && dice.percent(70)) entry["files_per_bucket"] = 1;
  if (dice.percent(is_tiny ? 10 : 30))
    entry["partitioned_by"] = some_columns(dice, table.schema, 0);
  if (focus == Focus::history) entry = {{"files_per_bucket", 1}};
  write_inline_rows(table, entry);
  return entry;
}

constexpr const char* kReader = "CREATE TABLE copied AS SELECT * FROM result";

}  // namespace

Json random_scenario(faults::Dice& dice, const NamedTables& tables,
                     const std::vector<std::string>& statements, Focus focus) {
  const bool is_tiny = focus <= Focus::layout;
  Json scenario{{"store", dice.pick(std::array{"s3", "hdfs"})},
                {"settings",
                 {{"hive.optimize_mismatched_bucket_count", true},
                  {"hive.order_based_execution_enabled", true},
                  {"segmented_aggregation_enabled", true}}}};
  scenario["faults"] = dice.percent(30) ? "tolerable" : "swarm";
  scenario["cluster"]["workers"] =
      dice.pick(is_tiny ? std::array{1, 2, 2, 2, 3} : std::array{1, 2, 3, 5, 8});
  if (focus == Focus::history) scenario["cluster"]["workers"] = dice.between(1, 2);
  if (focus == Focus::sections) scenario["cluster"]["workers"] = dice.between(2, 3);
  // Most settings turn a use of the layout off, or add stages.
  for (std::size_t more = is_tiny && focus != Focus::history ? dice.below(4) : 0; more > 0; --more)
    twist(dice, scenario["settings"]);
  choose(dice, setting_choices().find("join_distribution_type"), scenario["settings"]);
  if (!is_tiny) choose_all(dice, setting_choices(), scenario["settings"]);
  if (is_tiny)
    scenario["settings"]["hash_partition_count"] =
        focus == Focus::sections ? dice.between(2, 3) : dice.between(1, 2);
  for (const std::string& statement : statements)
    scenario["sql"].push_back(sql_for(SqlReader::revenant, statement));
  const bool needs_buckets = scenario["sql"].dump().find("$bucket") != std::string::npos;
  const std::size_t by_key = dice.percent(50) || focus == Focus::layout ? 100 : 50;
  for (const auto& [name, table] : tables)
    scenario["tables"][name] = random_entry(dice, table, needs_buckets, by_key, focus);
  return scenario;
}

void add_random_protocol(faults::Dice& dice, Json& scenario, Focus focus, bool appends) {
  choose_all(dice, protocol_choices(), scenario);
  // The swarm draws its limits apart, and for tables this small they are not low enough.
  if (dice.percent(focus == Focus::sections ? 60 : 15)) {
    scenario["knobs"]["scan.page_rows"] = dice.between(1, 2);
    scenario["settings"]["sink.max-buffer-size"] = "1B";
  }
  // The other policies write every exchange to files.
  if (focus == Focus::sections && dice.percent(75)) scenario.erase("policy");
  if (focus >= Focus::sections && focus <= Focus::layout) return;
  Json& steps = scenario["sql"];
  const auto query = steps.back().get<std::string>();
  const std::string insert = "INSERT INTO result " + query;
  const bool has_many_jobs = focus == Focus::protocol;
  if (dice.percent(15)) {
    const bool shares_table = dice.percent(50) && appends;
    steps.push_back(
        Json::array({insert, shares_table ? insert : "CREATE TABLE result0 AS " + query}));
  }
  if (dice.percent(has_many_jobs ? 25 : 15)) steps.push_back(insert);
  if (focus == Focus::history) steps.insert(steps.end(), dice.between(9, 12), insert);
  // Only a reader can tell that a listing lags.
  if (dice.percent(scenario["store"] == "s3-eventual" ? 65 : 25)) steps.push_back(kReader);
}

void vary_scenario(faults::Dice& dice, Json& scenario) {
  const std::size_t choice = dice.below(10);
  if (choice < 6) return choose_one(dice, protocol_choices(), scenario);
  if (choice < 8) return choose_one(dice, setting_choices(), scenario["settings"]);
  if (choice == 8)
    scenario["cluster"]["workers"] = dice.between(1, 3);
  else if (!scenario["tables"].contains("target"))
    scenario["sql"].push_back(kReader);
}

}  // namespace revenant::scenarios
