#include "scenarios/query/exports.h"

#include <set>

#include <fmt/format.h>

#include "model/data/csv_writer.h"
#include "properties/exhibits/table_timeline.h"
#include "properties/stored_tables.h"
#include "reports/cache/trace_csv.h"
#include "scenarios/query/plan_formats.h"

namespace revenant::scenarios {
namespace {

sim::Artifact csv_of(const std::string& name, const properties::StoredFiles& visible,
                     const model::Schema& schema) {
  const properties::Answer rows = properties::rows_in(visible, schema);
  return {name + ".csv", rows ? model::write_csv(schema, *rows) : "", rows ? "" : rows.error()};
}

void add_relation(const std::string& name, const model::TableInfo& table,
                  const properties::StoredFiles& files, std::vector<sim::Artifact>& all) {
  const auto stored = files.find(model::manifest_path(table.name));
  if (stored == files.end()) return;
  const auto manifest = model::decode_manifest(stored->second.view());
  if (!manifest) return all.push_back({name + ".csv", "", "its manifest " + manifest.error()});
  const properties::StoredFiles partitions = properties::named_by(*manifest, files);
  all.push_back(csv_of(name, partitions, table.schema));
  for (const auto& [path, content] : partitions)
    all.push_back({std::string(model::short_name(path)), std::string(content.view())});
  all.push_back(
      {std::string(model::short_name(stored->first)), std::string(stored->second.view())});
}

std::string setup_of(const Scenario& scenario) {
  const engine::CommitterChoice& committer = scenario.committer;
  std::string options;
  for (const auto& [name, value] : committer.options)
    options += fmt::format(", {}={}", name, value);
  return fmt::format("The committer {} (policy {}{}) on {}. ", committer.type->name,
                     engine::kPolicyNames.at(sim::raw(committer.policy)), options,
                     sim::kStoreNames.at(sim::raw(scenario.store)));
}

}  // namespace

Exports::Exports(const Scenario& scenario)
    : setup_(setup_of(scenario)),
      wants_cache_trace_(scenario.exports_cache_trace),
      has_own_format_(scenario.is_judged_by_samples()) {
  for (const Job& job : scenario.jobs) {
    if (scenario.exports_tables && !job.repeats)
      tables_[model::escape_path_component(job.statement.target.name)] = job.statement.target;
    queries_.push_back(job.text);
    plans_.push_back(job.repeats ? nullptr : job.plan);
  }
  if (scenario.second_job) queries_.push_back(scenario.second_job->text);
}

void Exports::exhibit(std::span<const properties::Obligation* const> jobs,
                      const sim::History& history, const properties::Circumstances& circumstances,
                      sim::Exhibits& exhibits) const {
  std::vector<const model::TableInfo*> tables;
  std::set<std::string_view> directories;
  for (const properties::Obligation* job : jobs) {
    for (const properties::Write& write : job->writes) {
      if (directories.insert(write.table.directory).second) tables.push_back(&write.table);
    }
    const std::size_t index = number(job->job) - 1;
    if (index >= plans_.size() || !plans_[index]) continue;
    exhibits.query_plans +=
        plan_as_text(*plans_[index], fmt::format("job {}: {}", index + 1, queries_[index])) + '\n';
  }
  exhibits.setup = setup_;
  if (!has_own_format_) exhibits.tables = properties::timelines_of(tables, history, circumstances);
}

std::vector<std::string> Exports::file_names() const {
  std::vector<std::string> names;
  for (const auto& [name, table] : tables_) {
    names.push_back(name + ".csv");
    if (table.relation) names.emplace_back(model::short_name(model::manifest_path(table.name)));
  }
  return names;
}

std::vector<sim::Artifact> Exports::of(const sim::History& history,
                                       const properties::Circumstances& circumstances) const {
  std::vector<sim::Artifact> all;
  if (wants_cache_trace_)
    all.push_back({kCacheTraceArtifact, reports::cache_trace_csv(history, queries_)});
  if (tables_.empty()) return all;
  const properties::StoredFiles files = properties::files_at(history, circumstances);
  for (const auto& [name, table] : tables_) {
    if (table.relation)
      add_relation(name, table, files, all);
    else
      all.push_back(csv_of(name,
                           properties::visible_in(files, table.directory, circumstances.reader),
                           table.schema));
  }
  return all;
}

}  // namespace revenant::scenarios
