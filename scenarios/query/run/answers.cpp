#include "scenarios/query/run/answers.h"

#include <algorithm>

#include "engine/config/settings.h"
#include "faults/input/bad_input.h"
#include "model/data/input_error.h"
#include "properties/core/stored_tables.h"
#include "properties/rows/reference_evaluator.h"
#include "scenarios/query/run/replacements.h"
#include "sim/storage/core/paths.h"

namespace revenant::scenarios {
namespace {

model::Page rows_outside(const std::vector<std::string>& directories, const model::TableInfo& table,
                         const model::Page& rows) {
  if (directories.empty()) return rows;
  std::vector<model::RowIndex> kept;
  for (const auto& [place, members] : rows_by_place(table, rows)) {
    if (!model::is_within_any(directories, table.directory + '/' + place.partition))
      kept.insert(kept.end(), members.begin(), members.end());
  }
  return rows.select(kept);
}

/// Presto's ERROR. The job could only fail, so the scenario is refused in Presto's words.
void refuse_existing_partitions(const model::TableInfo& table, const model::Page& old,
                                const properties::Answer& rows) {
  const std::vector<std::string> written = directories_written(table, rows);
  for (const auto& entry : rows_by_place(table, old)) {
    if (model::is_within_any(written, table.directory + '/' + entry.first.partition))
      throw model::InputError(
          "Cannot insert into an existing partition of Hive table: {}, since {} is ERROR",
          sim::parent_of(entry.first.partition), engine::settings::existing_partitions.name);
  }
}

/// The tables as the statements so far leave them.
class Warehouse {
 public:
  explicit Warehouse(const QueryScenario& scenario) {
    for (const auto& [name, table] : scenario.tables) tables_[name] = &table.content.data;
  }

  [[nodiscard]] const properties::Tables& tables() const { return tables_; }

  void add(const model::TableInfo& target, const model::Page& rows,
           const std::vector<std::string>& replaced) {
    const auto before = tables_.find(target.name);
    model::Page page = before == tables_.end() ? model::Page::empty(target.schema)
                                               : rows_outside(replaced, target, *before->second);
    page.add_range(rows, 0, rows.rows);
    model::check_partition_count(target, page);
    tables_[target.name] = &(written_[target.name] = std::move(page));
  }

  /// With the hidden columns. The files of a table that was written have made-up names.
  [[nodiscard]] tl::expected<model::Page, std::string> rows_with_paths(
      const model::TableInfo& table, const properties::StoredFiles& initial) const {
    if (table.relation) return *tables_.at(table.name);
    if (!written_.contains(table.name))
      return properties::with_hidden_columns(initial, table, model::ReaderRule::directory);
    properties::StoredFiles files;
    for (model::DataFile& file : lay_out(table, written_.at(table.name), 1))
      files[file.path] = sim::Bytes(std::move(file.content));
    return properties::with_hidden_columns(files, table, model::ReaderRule::directory);
  }

 private:
  properties::Tables tables_;
  std::map<std::string, model::Page> written_;
};

void add_answer(const Job& job, const QueryScenario& scenario, const properties::StoredFiles& files,
                Warehouse& warehouse, std::vector<properties::Answer>& answers) {
  const model::Statement& statement = job.statement;
  const model::TableInfo& target = statement.target;
  const auto with_paths = [&](const model::TableInfo& table) {
    return warehouse.rows_with_paths(table, files);
  };
  const properties::Answer& answer =
      answers.emplace_back(reads_hidden_column(statement, scenario.catalog)
                               ? answer_over(with_paths, statement, scenario.catalog)
                               : properties::evaluate_reference(statement, warehouse.tables()));
  const auto replaced = directories_replaced(statement, replaces_of(scenario), answer);
  if (const auto old = warehouse.tables().find(target.name);
      old != warehouse.tables().end() && !statement.overwrite &&
      !target.layout.partitioned_by.empty() &&
      scenario.run_config.pinned.choice(engine::settings::existing_partitions) == "ERROR")
    refuse_existing_partitions(target, *old->second, answer);
  const bool may_be_read = &job != &scenario.jobs.back() && scenario.catalog.contains(target.name);
  if (answer && (may_be_read || !target.layout.partitioned_by.empty()))
    warehouse.add(target, *answer, target.relation ? std::vector{target.directory} : replaced);
}

}  // namespace

std::vector<properties::Answer> answers_of(const QueryScenario& scenario,
                                           const properties::StoredFiles& files) {
  std::vector<properties::Answer> all;
  Warehouse warehouse(scenario);
  std::optional<std::size_t> fatal;  // The first job that must fail, and ends the run.
  for (const Job& job : scenario.jobs) {
    const auto same = fatal && scenario.jobs[*fatal].step < job.step ? fatal : job.repeats;
    try {
      if (same)
        all.push_back(all[*same]);
      else
        add_answer(job, scenario, files, warehouse, all);
    } catch (const model::InputError& error) {
      throw faults::BadInput("statement {} of \"sql\": {}", number(job.plan->job), error.what());
    }
    if (!fatal && job.is_needed && !all.back()) fatal = all.size() - 1;
  }
  return all;
}

bool reads_hidden_column(const model::Statement& statement, const model::Catalog& catalog) {
  const auto scans = scans_of(statement);
  return std::ranges::any_of(scans, [&](const model::Scan* scan) {
    return !scan->columns.empty() && scan->columns.back() >= catalog.at(scan->table).path_column();
  });
}

properties::Answer answer_over(const TableSource& rows_of, const model::Statement& statement,
                               const model::Catalog& catalog) {
  std::map<std::string, model::Page> pages;
  properties::Tables tables;
  for (const model::Scan* scan : scans_of(statement)) {
    auto page = rows_of(catalog.at(scan->table));
    if (!page) return tl::unexpected(std::move(page.error()));
    tables[scan->table] = &(pages[scan->table] = std::move(*page));
  }
  return properties::evaluate_reference(statement, tables);
}

}  // namespace revenant::scenarios
