#include "scenarios/query/shrink/reductions.h"

#include <nlohmann/json.hpp>

#include "scenarios/query/load/query_scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {
namespace {

using faults::Json;
using Reductions = std::vector<Reduction>;

/// A table is cut into at most so many runs of rows.
constexpr std::size_t kFinestCut = 64;

void add_cluster(const Json& scenario, Reductions& all) {
  const auto usual = static_cast<std::int64_t>(ClusterSize{}.workers);
  for (const std::int64_t workers :
       counts_below(scenario.value("cluster", Json::object()).value("workers", usual)))
    all.emplace_back([=](Json& json, GivenRows&) { json["cluster"]["workers"] = workers; });
  if (scenario.contains(Json::json_pointer("/cluster/workers_per_node")))
    all.emplace_back([](Json& json, GivenRows&) { json["cluster"].erase("workers_per_node"); });
}

// Tables that are joined bucket by bucket must shrink together.
void add_buckets(const Json& scenario, Reductions& all) {
  std::int64_t most = 0;
  for (const Json& table : scenario["tables"])
    most = std::max(most, table.value("buckets", std::int64_t{0}));
  for (const std::int64_t buckets : counts_below(most)) {
    all.emplace_back([=](Json& json, GivenRows&) {
      for (Json& table : json["tables"]) {
        if (table.value("buckets", std::int64_t{0}) > buckets) table["buckets"] = buckets;
      }
    });
  }
}

void add_rows(const std::string& name, const std::shared_ptr<const model::Table>& table,
              Reductions& all) {
  const std::size_t count = table->data.rows;
  for (std::size_t run = std::bit_ceil(count); run > 0 && run * kFinestCut >= count; run /= 2) {
    for (std::size_t first = 0; first < count; first += run) {
      all.emplace_back([=](Json&, GivenRows& rows) {
        const std::size_t end = std::min(count, first + run);
        model::Page kept = table->data.slice(0, first);
        kept.add_range(table->data, end, count - end);
        rows[name] = std::make_shared<model::Table>(model::Table{table->schema, std::move(kept)});
      });
    }
  }
}

void add_columns(const std::string& name, const std::shared_ptr<const model::Table>& table,
                 Reductions& all) {
  for (std::ptrdiff_t i = 0; table->schema.size() > 1 && i < std::ssize(table->schema); ++i) {
    all.emplace_back([=](Json&, GivenRows& rows) {
      model::Table narrower{table->schema, table->data};
      narrower.schema.erase(narrower.schema.begin() + i);
      narrower.data.columns.erase(narrower.data.columns.begin() + i);
      rows[name] = std::make_shared<model::Table>(std::move(narrower));
    });
  }
}

void add_statements(const Json& sql, const Json::json_pointer& place, Reductions& all);

void add_counts(const Json& object, const Json::json_pointer& place, Reductions& all) {
  for (const char* key : {"repeat", "partitions", "join", "workers"}) {
    for (const std::int64_t count : counts_below(object.value(key, std::int64_t{0})))
      all.emplace_back([=](Json& json, GivenRows&) { json[place][key] = count; });
  }
}

void add_step(const Json& step, const Json::json_pointer& place, Reductions& all) {
  add_counts(step, place, all);
  if (step.contains("after"))
    all.emplace_back([=](Json& json, GivenRows&) { json[place].erase("after"); });
  for (const char* key : {"query", "mix"}) {
    if (step.contains(key)) add_statements(step[key], place / key, all);
  }
}

/// `place` is that of `sql` in the scenario: a text, a step, or a list of those and of such lists.
void add_statements(const Json& sql, const Json::json_pointer& place, Reductions& all) {
  if (sql.is_object()) return add_step(sql, place, all);
  if (sql.is_string()) {
    for (std::string& text : shorter_sql(sql.get<std::string>()))
      all.emplace_back(
          [place, text = std::move(text)](Json& json, GivenRows&) { json[place] = text; });
    return;
  }
  for (std::size_t i = 0; sql.size() > 1 && i < sql.size(); ++i)
    all.emplace_back([=](Json& json, GivenRows&) { json[place].erase(i); });
  for (std::size_t i = 0; i < sql.size(); ++i) add_statements(sql[i], place / i, all);
}

void add_layout(const std::string& name, const Json& table, Reductions& all) {
  for (const char* key : {"partitioned_by", "sorted_by"}) {
    if (table.contains(key))
      all.emplace_back([=](Json& json, GivenRows&) { json["tables"][name].erase(key); });
  }
  if (table.contains("relation"))
    add_counts(table["relation"], Json::json_pointer("/tables") / name / "relation", all);
  if (table.value("files_per_bucket", 0) > 2)
    all.emplace_back(
        [=](Json& json, GivenRows&) { json["tables"][name].erase("files_per_bucket"); });
}

}  // namespace

Reductions reductions_of(const Json& scenario, const GivenRows& rows) {
  Reductions all;

  for (const auto& entry : rows) {
    all.emplace_back([name = entry.first](Json& json, GivenRows& given) {
      json["tables"].erase(name);
      given.erase(name);
    });
  }
  add_cluster(scenario, all);
  add_buckets(scenario, all);
  for (const auto& [name, table] : rows) add_rows(name, table, all);
  add_statements(scenario["sql"], Json::json_pointer("/sql"), all);
  for (const ScenarioEdit& edit : edits_of_settings(scenario))
    all.emplace_back([edit](Json& json, GivenRows&) { edit(json); });
  for (const auto& [name, table] : rows) {
    add_layout(name, scenario["tables"][name], all);
    add_columns(name, table, all);
  }
  return all;
}

}  // namespace revenant::scenarios
