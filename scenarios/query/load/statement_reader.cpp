#include <set>

#include <fmt/format.h>

#include "model/table/manifest.h"
#include "scenarios/query/load/job_list.h"
#include "scenarios/query/load/key_readers.h"
#include "scenarios/query/load/popularity.h"
#include "scenarios/query/load/relation_reader.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

constexpr std::int64_t kMostRepeats = 1000;

/// A scan of all of `source`, into the folder of the version that `relation` states.
model::Statement ingest_of(const model::TableInfo& source, model::TableInfo relation) {
  relation.directory = model::version_directory(relation.name, relation.relation.value().version);
  return {std::move(relation),
          true,
          {model::Scan{source.name, model::first_channels(source.schema.size())}, source.schema}};
}

/// Reads the items of `sql`. docs/relations.md describes those that are objects.
class StepReader {
 public:
  explicit StepReader(QueryScenario& scenario)
      : scenario_(scenario), jobs_(scenario), cluster_plans_(scenario.cluster) {
    for (const auto& [name, table] : scenario.tables) {
      if (table.info.relation) attached_.emplace(ClusterId{}, name);
    }
  }

  /// Each statement of a text is a step, and a list is one step.
  void add(const JsonValue& item) {
    if (item.is_list()) {
      const std::size_t first = scenario_.jobs.size();
      for (const JsonValue& each : item.items()) add_jobs(each, true);
      jobs_.refuse_races(first, item);
      if (scenario_.jobs.size() > first) end_step();
    } else if (ClusterPlans::is_change(item)) {
      scenario_.events_by_step[step_].changes.push_back(cluster_plans_.read_change(item));
    } else if (item.is_object() && item.find("attach")) {
      attach(item);
    } else if (item.is_object() && item.find("damage")) {
      damage(item);
    } else if (item.is_object() && item.find("mix")) {
      add_mix(item);
    } else {
      add_jobs(item, false);
    }
  }

  void finish(const JsonValue& sql) {
    if (scenario_.jobs.empty()) sql.refuse("there is no statement");
    if (scenario_.events_by_step.contains(step_))
      sql.one_or_many().back().refuse(
          "no statement follows, so this could change nothing; put it before the one that it is "
          "meant for");
    scenario_.fewest_nodes = cluster_plans_.fewest_nodes();
    jobs_.add_second_job();
  }

 private:
  void add_jobs(const JsonValue& item, bool is_side_by_side) {
    if (item.is_object()) {
      submit(read_job(item, is_side_by_side), item);
      if (!is_side_by_side) end_step();
      return;
    }
    for (model::Statement& statement : jobs_.bind(item)) {
      submit({std::move(statement), item.text()}, item);
      if (!is_side_by_side) end_step();
    }
  }

  Job read_job(const JsonValue& item, bool is_side_by_side) {
    if (item.find("ingest")) return read_ingest(item);
    if (item.find("replace")) return read_replacement(item);
    if (const auto text = item.find("query")) {
      item.allow_only({"query", "on"});
      return {jobs_.bind_one(*text), text->text()};
    }
    if (is_side_by_side)
      item.refuse(R"(only statements, "query", "ingest" and "replace" can run side by side)");
    const JsonValue::Names steps{"query", "mix",  "ingest", "replace", "attach", "damage",
                                 "start", "stop", "join",   "leave",   "preempt"};
    const auto members = item.members();
    if (members.empty()) item.refuse("a step needs one of the keys {}", fmt::join(steps, ", "));
    item.refuse_name("step", members.front().key(), steps);
  }

  Job read_ingest(const JsonValue& item) {
    const JsonValue name = item.at("ingest");
    check_table_name(name.text(), name);
    if (scenario_.catalog.contains(name.text()))
      name.refuse(R"(there is a table of this name; a relation gets new contents by "replace")");
    const model::TableInfo source = table_named(item.at("from"));
    const auto loaded = scenario_.tables.find(source.name);
    const model::Relation relation{
        read_partitioning(
            item, {"ingest", "from", "on"}, source.schema, jobs_.bytes_of(source.name),
            loaded == scenario_.tables.end() ? nullptr : &loaded->second.content.data),
        model::RelationVersion{1}, source.directory};
    const model::TableInfo& table = scenario_.catalog[name.text()] =
        relation_table(name.text(), source.schema, relation);
    attached_.emplace(cluster_plans_.cluster_of(item), table.name);
    return {ingest_of(source, table), fmt::format("ingest {} from {}", table.name, source.name)};
  }

  Job read_replacement(const JsonValue& item) {
    item.allow_only({"replace", "from", "on"});
    model::TableInfo& table = relation_named(item.at("replace"));
    const model::TableInfo source = table_named(item.at("from"));
    require_attached(table.name, cluster_plans_.cluster_of(item), item);
    if (damaged_.contains(table.name))
      item.refuse("a relation that was damaged cannot be replaced");
    if (source.schema != table.schema)
      item.at("from").refuse(
          "its columns must have the names and types of those of \"{}\", in their order",
          table.name);
    model::Relation& relation = table.relation.value();
    relation.version = model::RelationVersion{number(relation.version) + 1};
    relation.source = source.directory;
    return {.statement = ingest_of(source, table),
            .text = fmt::format("replace {} from {}", table.name, source.name),
            .is_needed = false};
  }

  void add_mix(const JsonValue& item) {
    item.allow_only({"mix", "repeat", "skew", "seed", "on"});
    std::vector<Job> queries;
    const auto texts = item.at("mix").one_or_many();
    for (const JsonValue& text : texts) {
      queries.push_back({jobs_.bind_one(text), text.text()});
      if (!queries.back().statement.target.name.empty()) text.refuse("a mix has only bare SELECTs");
    }
    if (queries.empty()) item.at("mix").refuse("name at least one query");
    const auto skew = item.find("skew");
    const auto seed = item.find("seed");
    for (const std::size_t drawn : draw_by_popularity(
             queries.size(), static_cast<std::size_t>(item.at("repeat").integer(1, kMostRepeats)),
             skew ? skew->number(0, 10) : 1, sim::Seed{seed ? seed->natural() : 1})) {
      submit(queries[drawn], item);
      if (!queries[drawn].repeats) queries[drawn].repeats = scenario_.jobs.size() - 1;
      end_step();
    }
  }

  void attach(const JsonValue& item) {
    item.allow_only({"attach", "on"});
    const ClusterId cluster = cluster_plans_.cluster_of(item);
    for (const JsonValue& name : item.at("attach").one_or_many())
      attached_.emplace(cluster, relation_named(name).name);
  }

  void damage(const JsonValue& item) {
    const model::TableInfo& table = relation_named(item.at("damage"));
    if (!scenario_.tables.contains(table.name) || number(table.relation.value().version) > 1)
      item.at("damage").refuse(
          R"(only a relation under "tables" can be damaged, and only before it is replaced)");
    damaged_.insert(table.name);
    scenario_.events_by_step[step_].damages.push_back(
        read_damage(item, scenario_.tables.at(table.name)));
  }

  void submit(Job job, const JsonValue& item) {
    job.step = step_;
    job.cluster = cluster_plans_.cluster_of(item);
    for (const model::Scan* scan : scans_of(job.statement)) {
      if (scenario_.catalog.at(scan->table).relation)
        require_attached(scan->table, job.cluster, item);
    }
    const ClusterSize size = cluster_plans_.size_of(job.cluster);
    jobs_.add(std::move(job), size, item);
  }

  void end_step() {
    ++step_;
    cluster_plans_.end_step();
  }

  void require_attached(const std::string& relation, ClusterId cluster,
                        const JsonValue& item) const {
    if (!attached_.contains({cluster, relation}))
      item.refuse(R"(its cluster does not know the relation "{}"; put an "attach" step before it)",
                  relation);
  }

  model::TableInfo& table_named(const JsonValue& name) {
    JsonValue::Names names;
    for (const auto& entry : scenario_.catalog) names.push_back(entry.first);
    return scenario_.catalog.at(names[name.one_of("table", names)]);
  }

  model::TableInfo& relation_named(const JsonValue& name) {
    model::TableInfo& table = table_named(name);
    if (!table.relation)
      name.refuse(R"(this table is no relation; make one of it with an "ingest" step)");
    return table;
  }

  QueryScenario& scenario_;
  JobList jobs_;
  ClusterPlans cluster_plans_;
  std::set<std::pair<ClusterId, std::string>> attached_;
  std::set<std::string> damaged_;
  std::size_t step_ = 0;
};

}  // namespace

void read_statements(const JsonValue& sql, QueryScenario& scenario) {
  StepReader reader(scenario);
  for (const JsonValue& item : sql.one_or_many()) reader.add(item);
  reader.finish(sql);
}

}  // namespace revenant::scenarios
