#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scenarios/query/generate/generators.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

/// "day=1" starts like "day=10". Two of the tags share a directory, and one is escaped.
Json random_target(faults::Dice& dice, std::size_t levels) {
  static const Json days = Json::parse("[1, 1, 2, 10, null]");
  static const Json tags = Json::parse(R"(["a", "a", "x:y", "", null])");
  static const Json columns = Json::parse(R"([{"name": "k", "type": "bigint"},
      {"name": "day", "type": "bigint"}, {"name": "tag", "type": "text"}])");
  Json table{
      {"columns", columns}, {"rows", Json::array()}, {"files_per_bucket", dice.between(1, 2)}};
  for (std::size_t row = dice.percent(5) ? 0 : dice.between(2, 5); row > 0; --row) {
    const Json day = dice.pick(days);
    table["rows"].push_back({100 + row, day, dice.pick(tags)});
  }
  if (levels > 0)
    table["partitioned_by"] = levels == 1 ? Json::array({"day"}) : Json::array({"day", "tag"});
  if (dice.percent(25)) table.update({{"bucketed_by", {"k"}}, {"buckets", 2}});
  return table;
}

/// `day` is a literal for PARTITION, or empty.
std::string random_insert(faults::Dice& dice, std::string_view verb, const std::string& source,
                          std::string_view day) {
  const char* filter = dice.pick(std::array{"", "", "", " WHERE k % 2 = 1", " WHERE k < -5"});
  return fmt::format(
      "INSERT {} target {}SELECT k, {}CASE WHEN k > 2 THEN 'a' WHEN k = 1 THEN '' END FROM {}{}",
      verb, day.empty() ? "" : fmt::format("PARTITION (day = {}) ", day),
      day.empty() ? "CASE k % 4 WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 10 END, " : "", source,
      filter);
}

}  // namespace

void add_random_overwrites(faults::Dice& dice, const NamedTables& tables, Json& scenario) {
  const std::size_t levels = dice.pick(std::array<std::size_t, 5>{0, 1, 1, 1, 2});
  scenario["tables"]["target"] = random_target(dice, levels);
  if (dice.percent(40))
    scenario["settings"]["spark.sql.sources.partitionOverwriteMode"] = "DYNAMIC";
  if (dice.percent(15))
    scenario["settings"]["hive.insert_existing_partitions_behavior"] = "OVERWRITE";
  const std::string feed = sql_name(tables.begin()->first);
  const auto verb = [&] { return dice.percent(70) ? "OVERWRITE" : "INTO"; };
  Json& steps = scenario["sql"] = Json::array();
  for (std::size_t left = dice.between(1, 3); left > 0; --left) {
    if (levels > 0 && dice.percent(20)) {
      const std::string first = random_insert(dice, "OVERWRITE", feed, "1");
      steps.push_back(Json::array({first, random_insert(dice, verb(), feed, "10")}));
      continue;
    }
    const char* day =
        levels > 0 && dice.percent(45) ? dice.pick(std::array{"1", "1", "2", "NULL"}) : "";
    const std::string source = dice.percent(25) ? "target" : feed;
    steps.push_back(
        random_insert(dice, steps.empty() && left == 1 ? "OVERWRITE" : verb(), source, day));
  }
  if (dice.percent(scenario["store"] == "s3-eventual" ? 65 : 25))
    steps.push_back("SELECT * FROM target");
}

}  // namespace revenant::scenarios
