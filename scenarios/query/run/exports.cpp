#include "scenarios/query/run/exports.h"

#include <set>

#include <fmt/format.h>

#include "model/csv/writer.h"
#include "properties/core/stored_tables.h"
#include "properties/details/details.h"
#include "reports/cache/trace_csv.h"

namespace revenant::scenarios {
namespace {

properties::Artifact csv_of(const std::string& name, const properties::StoredFiles& visible,
                            const model::Schema& schema, model::Formulas formulas) {
  const properties::Answer rows = properties::rows_in(visible, schema);
  if (!rows) return {name + ".csv", "", rows.error()};
  model::CsvText csv = model::write_csv(schema, *rows, formulas);
  return {.file_name = name + ".csv", .content = std::move(csv.text), .formulas = csv.formulas};
}

void add_relation(const std::string& name, const model::TableInfo& table,
                  const properties::StoredFiles& files, model::Formulas formulas,
                  std::vector<properties::Artifact>& all) {
  const auto stored = files.find(model::manifest_path(table.name));
  if (stored == files.end()) return;
  const auto manifest = model::decode_manifest(stored->second.view());
  if (!manifest) return all.push_back({name + ".csv", "", "its manifest " + manifest.error()});
  const properties::StoredFiles partitions = properties::named_by(*manifest, files);
  all.push_back(csv_of(name, partitions, table.schema, formulas));
  for (const auto& [path, content] : partitions)
    all.push_back({std::string(model::short_name(path)), std::string(content.view())});
  all.push_back(
      {std::string(model::short_name(stored->first)), std::string(stored->second.view())});
}

}  // namespace

std::string committer_text(const QueryScenario& scenario) {
  const engine::CommitterChoice& committer = scenario.committer;
  std::string options;
  for (const auto& [name, value] : committer.options)
    options += fmt::format(", {}={}", name, value);
  return fmt::format("the committer {} (policy {}{})", committer.type->name,
                     engine::kPolicyNames.at(sim::raw(committer.policy)), options);
}

Exports::Exports(const QueryScenario& scenario)
    : setup_(fmt::format("{} on {}", committer_text(scenario),
                         sim::kStoreNames.at(sim::raw(scenario.store)))),
      formulas_(scenario.options.formulas),
      wants_cache_trace_(scenario.options.exports_cache_trace),
      wants_rows_(scenario.options.exports_rows),
      has_own_format_(scenario.is_read_by_program()) {
  for (const Job& job : scenario.jobs) {
    if (scenario.options.exports_tables && !job.repeats) {
      const std::string name = model::escape_path_component(job.statement.target.name);
      tables_[name] = job.statement.target;
      writers_.emplace(name, queries_.size());
    }
    queries_.push_back(job.text);
    steps_.push_back(job.step);
    plans_.push_back(job.repeats ? nullptr : job.plan);
  }
  if (scenario.second_job) queries_.push_back(scenario.second_job->text);
}

std::string Exports::statement_text(std::span<const properties::Obligation* const> jobs,
                                    const properties::Obligation& job) const {
  const std::size_t index = number(job.job) - 1;
  const model::TableInfo& table = job.writes.front().table;
  std::string beside;
  for (const properties::Obligation* other : jobs) {
    const std::size_t position = number(other->job) - 1;
    if (position == index || std::max(position, index) >= steps_.size() ||
        steps_[position] != steps_[index])
      continue;
    beside = fmt::format(", at the same time as job {}", position + 1);
    if (other->writes.front().table.directory != table.directory) continue;
    beside += fmt::format(" and into the same table, \"{}\"", table.name);
    break;
  }
  return fmt::format("Job {}{}: {}", index + 1, beside,
                     queries_.at(std::min(index, queries_.size() - 1)));
}

void Exports::add_page_details(std::span<const properties::Obligation* const> jobs,
                               const sim::History& history,
                               const properties::RunContext& run_context,
                               properties::PageDetails& page_details) const {
  constexpr std::size_t kMostStatementsShown = 10;
  std::vector<const model::TableInfo*> tables;
  std::set<std::string_view> directories;
  for (const properties::Obligation* job : jobs) {
    for (const properties::Write& write : job->writes) {
      if (!write.is_shuffle && directories.insert(write.table.directory).second)
        tables.push_back(&write.table);
    }
    const std::size_t index = number(job->job) - 1;
    if (page_details.statements.size() < kMostStatementsShown)
      page_details.statements.push_back(statement_text(jobs, *job));
    if (index >= plans_.size() || !plans_[index]) continue;
    page_details.query_plans +=
        plan_as_text(*plans_[index], fmt::format("job {}: {}", index + 1, queries_[index])) + '\n';
  }
  page_details.setup = setup_;
  if (!has_own_format_)
    page_details.tables = properties::timelines_of(tables, history, run_context);
}

std::vector<properties::Artifact> Exports::blank_files() const {
  std::vector<properties::Artifact> blanks;
  for (const auto& [name, table] : tables_) {
    blanks.push_back(csv_of(name, {}, table.schema, formulas_));
    if (table.relation)
      blanks.push_back({std::string(model::short_name(model::manifest_path(table.name))), ""});
  }
  return blanks;
}

std::vector<properties::Artifact> Exports::of(const properties::Outcome& outcome,
                                              const properties::RunContext& run_context) const {
  std::vector<properties::Artifact> all;
  if (wants_cache_trace_) {
    model::CsvText csv = reports::cache_trace_csv(outcome.history, queries_, formulas_);
    all.push_back(
        {kCacheTraceArtifact, std::move(csv.text), "", outcome.jobs_succeeded > 0, csv.formulas});
  }
  if (tables_.empty() || !wants_rows_) return all;
  const properties::StoredFiles files = properties::files_at(outcome.history, run_context);
  for (const auto& [name, table] : tables_) {
    const std::size_t first = all.size();
    if (table.relation)
      add_relation(name, table, files, formulas_, all);
    else
      all.push_back(csv_of(name, properties::visible_in(files, table.directory, run_context.reader),
                           table.schema, formulas_));
    const auto [begin, end] = writers_.equal_range(name);
    const bool is_whole = std::all_of(begin, end, [&](const auto& writer) {
      return writer.second < outcome.job_ends.size() && outcome.job_ends[writer.second].succeeded;
    });
    for (properties::Artifact& artifact : std::span(all).subspan(first))
      artifact.is_whole = is_whole;
  }
  return all;
}

}  // namespace revenant::scenarios
