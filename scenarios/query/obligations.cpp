#include "scenarios/query/obligations.h"

#include <algorithm>
#include <set>

#include "faults/plan/bad_input.h"
#include "model/data/input_error.h"
#include "properties/rows/reference_evaluator.h"
#include "properties/stored_tables.h"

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

/// The tables as the statements so far leave them.
class Warehouse {
 public:
  explicit Warehouse(const Scenario& scenario) {
    for (const auto& [name, table] : scenario.tables) tables_[name] = &table.content.data;
  }

  [[nodiscard]] const properties::Tables& tables() const { return tables_; }

  void add(const model::TableInfo& target, const std::vector<model::Row>& rows) {
    const auto before = tables_.find(target.name);
    model::Page page =
        before == tables_.end() ? model::Page::empty(target.schema) : *before->second;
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
  for (const auto& [statement, plan] : scenario.jobs) {
    const std::size_t index = all_.size();
    statements_.push_back(statement);
    properties::Obligation& obligation = all_.emplace_back(writes_and_reads_of(*plan));
    obligation.expected_error = scenario.expected_error;
    obligation.is_last = all_.size() == scenario.jobs.size();

    const bool needs_files = reads_hidden_column(statement, catalog_);
    if (needs_files && reads_any_of(statement, written))
      first_run_dependent_ = std::min(first_run_dependent_, index);
    written.insert(statement.target.name);
    if (index > 0 && !all_[index - 1].answer)
      obligation.answer = tl::unexpected(all_[index - 1].answer.error());
    if (!obligation.answer) continue;
    try {
      obligation.answer =
          needs_files ? answer_from(warehouse.files_for(statement, catalog_, files), statement)
                      : properties::evaluate_reference(statement, warehouse.tables());
      const bool is_needed = !obligation.is_last || !statement.target.layout.partitioned_by.empty();
      if (obligation.answer && is_needed) warehouse.add(statement.target, *obligation.answer);
    } catch (const model::InputError& error) {
      throw faults::BadInput(fmt::format("statement {} of \"sql\": {}", index + 1, error.what()));
    }
  }
}

std::optional<properties::Obligation> Obligations::in_run(
    std::size_t index, const sim::History& history,
    const properties::Circumstances& circumstances) const {
  if (index < first_run_dependent_) return std::nullopt;
  properties::Obligation obligation = all_[index];
  obligation.answer =
      answer_from(properties::files_at(history, circumstances, obligation.job), statements_[index]);
  return obligation;
}

properties::Answer Obligations::answer_from(const properties::StoredFiles& files,
                                            const model::Statement& statement) const {
  std::map<std::string, model::Page> pages;
  properties::Tables tables;
  for (const model::Scan* scan : scans_of(statement)) {
    auto page = properties::with_hidden_columns(files, catalog_.at(scan->table));
    if (!page) return tl::unexpected(std::move(page.error()));
    tables[scan->table] = &(pages[scan->table] = std::move(*page));
  }
  return properties::evaluate_reference(statement, tables);
}

}  // namespace revenant::scenarios
