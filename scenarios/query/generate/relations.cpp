#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "scenarios/query/generate/generators.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

Json random_partitioning(faults::Dice& dice, const Json& table) {
  Json partitioning = Json::object();
  if (dice.percent(95)) partitioning["partitions"] = dice.pick(std::array{1, 2, 2, 2, 2, 3, 4, 4});
  const std::string column = table["columns"][dice.below(table["columns"].size())]["name"];
  const std::size_t function = dice.below(10);
  if (function < 6)
    partitioning["hash"] = function < 4 ? "k" : column;
  else if (function < 8)
    partitioning["range"] = column;
  else
    partitioning["round_robin"] = true;
  return partitioning;
}

class RelationSteps {
 public:
  RelationSteps(faults::Dice& dice, Json& scenario)
      : dice_(dice), tables_(scenario["tables"]), steps_(scenario["sql"]) {
    // Relations have no hidden columns.
    if (steps_.dump().find('$') != std::string::npos)
      steps_ = Json::array({"SELECT * FROM " + sql_name(tables_.begin().key())});
    query_ = *std::ranges::find_if(steps_, [](const Json& step) {
      const auto text = step.get<std::string>();
      return !text.starts_with("CREATE") && !text.starts_with("INSERT");
    });
    const Json tables = tables_;
    for (const auto& entry : tables.items()) {
      if (relations_.empty() || dice.percent(85)) make_relation(entry.key(), entry.value());
    }
  }

  /// Two jobs then want the same partitions while the caches are cold.
  void double_first_query() {
    Json& first = *std::ranges::find(steps_, query_);
    first = Json::array({first, Json{{"query", query_}}});
  }

  /// Some change, and jobs that meet it.
  void add_round() {
    const std::size_t change = dice_.below(10);
    Json query{{"query", query_}};
    if (change < 4) change_nodes();
    if (change < 4 && dice_.percent(40)) query["query"] = scan_of_all();
    if (change == 4) return add_cluster(query);
    if (change == 5 || change == 6) steps_.push_back(replacement());
    if (change == 7) return steps_.push_back(Json::array({query, replacement(), query}));
    if (change == 8) return steps_.push_back(Json::array({query, query}));
    const Json other = "SELECT count(*) AS n FROM " + sql_name(dice_.pick(relations_));
    steps_.push_back(dice_.percent(75) ? query
                                       : Json{{"mix", Json::array({query_, other})},
                                              {"repeat", 3},
                                              {"seed", dice_.below(100)}});
  }

  /// Damages a relation, if there is one that may be, and queries again.
  void add_damage() {
    if (constant_.empty()) return;
    const std::string name = dice_.pick(constant_);
    Json damage{{"damage", name},
                {"as", dice_.pick(std::array{"missing", "truncated", "corrupt"})}};
    // An empty partition has no file to damage.
    const Json& partitioning = tables_[name]["relation"];
    if (!tables_[name]["rows"].empty() &&
        (partitioning.contains("round_robin") || partitioning.value("partitions", 0) == 1))
      damage["partition"] = 0;
    steps_.push_back(std::move(damage));
    steps_.push_back({{"query", query_}});
  }

 private:
  void make_relation(const std::string& name, const Json& table) {
    relations_.push_back(name);
    Json partitioning = random_partitioning(dice_, table);
    Json rows{{"columns", table["columns"]}, {"rows", table["rows"]}};
    Json& later = tables_[name + " later"] = rows;
    std::reverse(later["rows"].begin(), later["rows"].end());
    for (std::size_t dropped = dice_.below(later["rows"].size() / 2 + 1); dropped > 0; --dropped)
      later["rows"].erase(dice_.below(later["rows"].size()));
    if (dice_.percent(75)) {
      rows["relation"] = std::move(partitioning);
      tables_[name] = std::move(rows);
      constant_.push_back(name);
      return;
    }
    tables_.erase(name);
    tables_[name + " source"] = table;
    partitioning.update({{"ingest", name}, {"from", name + " source"}});
    steps_.insert(steps_.begin(), partitioning);
  }

  /// It reads more than the scenario's query has left in the caches.
  [[nodiscard]] std::string scan_of_all() const {
    std::vector<std::string> scans;
    scans.reserve(relations_.size());
    for (const std::string& name : relations_) scans.push_back("SELECT k FROM " + sql_name(name));
    return fmt::to_string(fmt::join(scans, " UNION ALL "));
  }

  Json replacement() {
    const std::string name = dice_.pick(relations_);
    std::erase(constant_, name);
    return {{"replace", name}, {"from", name + " later"}};
  }

  // A node goes only after one has joined, so the steps fit a cluster of any size.
  void change_nodes() {
    steps_.push_back(at_some_time({{"join", 1}}));
    if (dice_.percent(30)) return;
    const char* departure = dice_.percent(50) ? "leave" : "preempt";
    steps_.push_back(at_some_time({{departure, fmt::format("node-{}", departed_++)}}));
  }

  void add_cluster(const Json& query) {
    const std::string name = fmt::format("c{}", steps_.size());
    steps_.push_back({{"start", name}, {"workers", dice_.between(1, 2)}});
    steps_.push_back({{"attach", relations_}, {"on", name}});
    steps_.push_back(Json::array({query, Json{{"query", query_}, {"on", name}}}));
  }

  Json at_some_time(Json change) {
    if (dice_.percent(60)) change["after"] = fmt::format("{}ms", dice_.between(1, 250));
    return change;
  }

  faults::Dice& dice_;
  Json& tables_;
  Json& steps_;
  Json query_;
  std::vector<std::string> relations_;
  std::vector<std::string> constant_;  ///< There from the start, and never replaced.
  std::size_t departed_ = 0;
};

}  // namespace

void add_random_relations(faults::Dice& dice, Json& scenario) {
  scenario["store"] = "s3";
  if (dice.percent(50)) scenario["cluster"]["workers_per_node"] = dice.between(2, 3);
  scenario["cache"] = Json::object();
  const Json& table = scenario["tables"].front();
  // About that of one of two partitions, so that a cache has room for some and not for all.
  const std::size_t bytes = 20 + table["rows"].size() * (1 + 6 * table["columns"].size());
  if (dice.percent(80))
    scenario["cache"]["size"] =
        bytes * dice.pick(std::array<std::size_t, 8>{0, 2, 3, 3, 4, 5, 7, 20}) / 2;
  if (dice.percent(25))
    scenario["cache"].update({{"target_miss_ratio", 0.3}, {"window", dice.between(1, 6)}});
  RelationSteps steps(dice, scenario);
  if (dice.percent(30)) steps.double_first_query();
  for (std::size_t rounds = dice.pick(std::array<std::size_t, 4>{1, 1, 2, 3}); rounds > 0; --rounds)
    steps.add_round();
  if (dice.percent(10)) steps.add_damage();
}

}  // namespace revenant::scenarios
