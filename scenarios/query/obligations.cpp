#include "scenarios/query/obligations.h"

#include <algorithm>
#include <set>

#include "faults/plan/bad_input.h"
#include "model/data/input_error.h"
#include "properties/rows/reference_evaluator.h"
#include "properties/stored_tables.h"
#include "sim/storage/paths.h"

namespace revenant::scenarios {
namespace {

properties::Obligation writes_and_reads_of(const engine::JobPlan& plan) {
  properties::Obligation obligation{plan.job, {}, {}};
  for (const engine::Fragment& fragment : plan.fragments) {
    if (const engine::Write* write = fragment.write())
      obligation.writes.push_back({*write->table, fragment.units, fragment.id});
    for (const engine::TableScan& scan : fragment.scans) {
      sim::check(number(scan.id) == obligation.reads.size(),
                 "scans are numbered in the order of their stages");
      obligation.reads.push_back({scan.table->directory, scan.rule, fragment.units, scan.producer});
    }
  }
  return obligation;
}

bool reads_hidden_column(const model::Statement& statement, const model::Catalog& catalog) {
  const auto scans = scans_of(statement);
  return std::any_of(scans.begin(), scans.end(), [&](const model::Scan* scan) {
    return !scan->columns.empty() && scan->columns.back() >= catalog.at(scan->table).path_column();
  });
}

bool reads_any_of(const model::Statement& statement, const std::set<std::string>& tables) {
  const auto scans = scans_of(statement);
  return std::any_of(scans.begin(), scans.end(),
                     [&](const model::Scan* scan) { return tables.contains(scan->table); });
}

/// The directories that a job which writes `rows` is told to empty first.
std::set<std::string> replaced_by(engine::Replaces replaces, const model::TableInfo& target,
                                  const properties::Answer& rows) {
  if (replaces == engine::Replaces::table) return {target.directory};
  std::set<std::string> directories;
  if (replaces == engine::Replaces::nothing || !rows) return directories;
  model::Page page = model::Page::empty(target.schema);
  for (const model::Row& row : *rows) page.add_row(row);
  for (const auto& entry : rows_by_place(target, page))
    directories.insert(sim::parent_of(target.directory + '/' + entry.first.partition));
  return directories;
}

model::Page rows_outside(const std::set<std::string>& directories, const model::TableInfo& table,
                         const model::Page& rows) {
  if (directories.empty()) return rows;
  std::vector<model::RowIndex> kept;
  for (const auto& [place, members] : rows_by_place(table, rows)) {
    if (!directories.contains(table.directory) &&
        !directories.contains(sim::parent_of(table.directory + '/' + place.partition)))
      kept.insert(kept.end(), members.begin(), members.end());
  }
  return rows.select(kept);
}

/// The tables as the statements so far leave them.
class Warehouse {
 public:
  explicit Warehouse(const Scenario& scenario) {
    for (const auto& [name, table] : scenario.tables) tables_[name] = &table.content.data;
  }

  [[nodiscard]] const properties::Tables& tables() const { return tables_; }

  void add(const model::TableInfo& target, const std::vector<model::Row>& rows,
           const std::set<std::string>& replaced) {
    const auto before = tables_.find(target.name);
    model::Page page = before == tables_.end() ? model::Page::empty(target.schema)
                                               : rows_outside(replaced, target, *before->second);
    for (const model::Row& row : rows) page.add_row(row);
    model::check_partition_count(target, page);
    tables_[target.name] = &(written_[target.name] = std::move(page));
  }

  /// The files of `statement`'s inputs. Those of a table that was written have made-up names.
  [[nodiscard]] properties::StoredFiles files_for(const model::Statement& statement,
                                                  const model::Catalog& catalog,
                                                  const properties::StoredFiles& initial) const {
    properties::StoredFiles files;
    for (const model::Scan* scan : scans_of(statement)) {
      const model::TableInfo& table = catalog.at(scan->table);
      if (!written_.contains(table.name)) {
        files.merge(properties::visible_in(initial, table.directory));
        continue;
      }
      for (model::DataFile& file : lay_out(table, written_.at(table.name), 1))
        files[file.path] = sim::Bytes(std::move(file.content));
    }
    return files;
  }

 private:
  properties::Tables tables_;
  std::map<std::string, model::Page> written_;
};

}  // namespace

Obligations::Obligations(const Scenario& scenario, const properties::StoredFiles& files)
    : catalog_(scenario.catalog) {
  Warehouse warehouse(scenario);
  std::set<std::string> written;
  std::optional<std::pair<std::size_t, std::string>> first_error;  // Its step, and its message.
  for (const auto& [statement, plan, step] : scenario.jobs) {
    const std::size_t index = all_.size();
    const bool is_last = index + 1 == scenario.jobs.size();
    statements_.push_back(statement);
    properties::Obligation& obligation = all_.emplace_back(writes_and_reads_of(*plan));
    obligation.expected_error = scenario.expected_error;
    obligation.is_last = is_last && (index == 0 || scenario.jobs[index - 1].step != step);

    const bool needs_files = reads_hidden_column(statement, catalog_);
    if (needs_files && reads_any_of(statement, written))
      first_run_dependent_ = std::min(first_run_dependent_, index);
    written.insert(statement.target.name);
    if (first_error && first_error->first < step) {
      obligation.answer = tl::unexpected(first_error->second);
      continue;
    }
    try {
      obligation.answer = needs_files
                              ? answer_from(warehouse.files_for(statement, catalog_, files),
                                            statement, model::ReaderRule::directory)
                              : properties::evaluate_reference(statement, warehouse.tables());
      if (!obligation.answer && !first_error) first_error.emplace(step, obligation.answer.error());
      const auto replaced = replaced_by(replaces_of(scenario), statement.target, obligation.answer);
      for (const std::string& directory : replaced) replacements_.push_back({plan->job, directory});
      if (obligation.answer && (!is_last || !statement.target.layout.partitioned_by.empty()))
        warehouse.add(statement.target, *obligation.answer, replaced);
    } catch (const model::InputError& error) {
      throw faults::BadInput(fmt::format("statement {} of \"sql\": {}", index + 1, error.what()));
    }
  }
  if (scenario.second_job) add_second_job(*scenario.second_job);
}

void Obligations::add_second_job(const Job& job) {
  properties::Obligation& twin = second_job_.emplace(writes_and_reads_of(*job.plan));
  twin.answer = all_.front().answer;
  twin.expected_error = all_.front().expected_error;
  twin.is_last = false;
}

std::optional<properties::Obligation> Obligations::in_run(
    std::size_t index, const sim::History& history,
    const properties::Circumstances& circumstances) const {
  if (index < first_run_dependent_) return std::nullopt;
  properties::Obligation obligation = all_[index];
  obligation.answer = answer_from(properties::files_at(history, circumstances, obligation.job),
                                  statements_[index], circumstances.reader);
  return obligation;
}

properties::Answer Obligations::answer_from(const properties::StoredFiles& files,
                                            const model::Statement& statement,
                                            model::ReaderRule reader) const {
  std::map<std::string, model::Page> pages;
  properties::Tables tables;
  for (const model::Scan* scan : scans_of(statement)) {
    auto page = properties::with_hidden_columns(files, catalog_.at(scan->table), reader);
    if (!page) return tl::unexpected(std::move(page.error()));
    tables[scan->table] = &(pages[scan->table] = std::move(*page));
  }
  return properties::evaluate_reference(statement, tables);
}

}  // namespace revenant::scenarios
