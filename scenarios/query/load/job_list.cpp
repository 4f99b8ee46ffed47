#include "scenarios/query/load/job_list.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/planner/planner.h"
#include "model/sql/binder/bind.h"
#include "scenarios/query/load/overwrite_rules.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kMostJobs = 1000;

/// One stray word makes a column of numbers text, which is the usual cause of a type error.
std::string explain_text_columns(const std::string& sql, const QueryScenario& scenario) {
  std::string hints;
  for (const auto& [name, loaded] : scenario.tables) {
    const model::Table& table = loaded.content;
    for (std::size_t i = 0; i < table.why_text.size(); ++i) {
      const std::string& column = table.schema[i].name;
      if (table.why_text[i].empty() ||
          model::lower_case(sql).find(model::lower_case(column)) == std::string::npos)
        continue;
      hints += fmt::format(R"(; {}.{} is text because {} (see "types" and "null_words"))", name,
                           column, table.why_text[i]);
    }
  }
  return hints;
}

/// Why the result of two jobs would depend on which is faster, or nothing. Beside the replacement
/// of a relation, a job reads one version or the other.
std::string race_between(const Job& writing, const model::Statement& other) {
  if (writing.replaces_relation()) return "";
  const model::Statement& writer = writing.statement;
  const std::string& table = writer.target.name;
  if (reads_table(other, table))
    return fmt::format("one writes \"{}\", and another reads it", table);
  if (other.target.name != table || !writer.creates_target) return "";
  return fmt::format("one creates \"{}\", and another writes to it", table);
}

void refuse_misused_relations(const model::Statement& statement, const model::Catalog& catalog) {
  if (statement.target.relation)
    throw model::InputError(R"("{}" is a relation, which takes no INSERT; use a "replace" step)",
                            statement.target.name);
  for (const model::Scan* scan : scans_of(statement)) {
    const model::TableInfo& table = catalog.at(scan->table);
    if (table.relation && !scan->columns.empty() && scan->columns.back() >= table.path_column())
      throw model::InputError(R"("{}" is a relation, which has no "$path" or "$bucket")",
                              table.name);
  }
}

}  // namespace

JobList::JobList(QueryScenario& scenario) : scenario_(scenario) {
  for (const auto& [name, table] : scenario.tables)
    sizes_[name] = engine::Estimate::of(table.content.data);
  first_sizes_ = sizes_;
}

std::vector<model::Statement> JobList::bind(const faults::JsonValue& source) {
  return bind(source, "result");
}

model::Statement JobList::bind_one(const faults::JsonValue& source) {
  std::vector<model::Statement> statements = bind(source, "");
  if (statements.size() != 1) source.refuse("expected one statement");
  return std::move(statements.front());
}

std::vector<model::Statement> JobList::bind(const faults::JsonValue& source,
                                            const std::string& result) {
  const std::string text = source.text();
  const bool materializes =
      scenario_.run_config.pinned.choice(engine::settings::cte_materialization) == "ALL";
  return with_errors_at(source, "", [&] {
    try {
      auto statements = model::bind_statements(text, scenario_.catalog, materializes, result);
      for (model::Statement& statement : statements) {
        refuse_misused_relations(statement, scenario_.catalog);
        settle_overwrite(statement, scenario_);
      }
      return statements;
    } catch (const model::TypeMismatch& error) {
      throw model::InputError(error.what() + explain_text_columns(text, scenario_));
    }
  });
}

void JobList::add(Job job, const ClusterSize& size, const faults::JsonValue& source) {
  if (scenario_.jobs.size() == kMostJobs)
    source.refuse("a scenario has at most {} statements", kMostJobs);
  model::TableInfo& target = job.statement.target;
  const bool is_result = target.name.empty();
  if (is_result) {
    target.name = fmt::format("result_{}", scenario_.jobs.size() + 1);
    target.directory = model::directory_of(target.name);
    job.is_needed = false;
  }
  if (is_result ? scenario_.catalog.contains(target.name) : results_.contains(target.name))
    source.refuse(R"(the table "{}" would also hold the result of a query; rename it)",
                  target.name);
  if (scenario_.jobs.empty()) first_cluster_ = size;
  job.plan = with_errors_at(source, "", [&] { return plan_next(job.statement, sizes_, size); });
  if (is_result) {
    results_.insert(target.name);
  } else if (const auto [known, is_new] = sizes_.try_emplace(target.name, job.plan->output_size);
             !is_new) {
    known->second =
        target.relation ? job.plan->output_size : known->second.united(job.plan->output_size);
  }
  scenario_.jobs.push_back(std::move(job));
}

void JobList::refuse_races(std::size_t first, const faults::JsonValue& source) const {
  const auto jobs = std::span(scenario_.jobs).subspan(first);
  for (const Job& writer : jobs) {
    for (const Job& other : jobs) {
      const std::string race = &writer == &other ? "" : race_between(writer, other.statement);
      if (!race.empty()) source.refuse("these statements cannot run side by side: " + race);
    }
  }
}

void JobList::add_second_job() {
  Job twin = scenario_.jobs.front();
  model::Statement& statement = twin.statement;
  if (statement.target.relation) return;
  for (const Job& job : scenario_.jobs) {
    if (job.step == 0 && reads_table(statement, job.statement.target.name)) return;
  }
  // No table has this directory, since "%" is escaped in theirs.
  statement.target.name += "%second";
  statement.target.directory += "%second";
  statement.creates_target = true;
  statement.overwrite.reset();
  twin.plan = plan_next(statement, first_sizes_, first_cluster_);
  scenario_.second_job = std::move(twin);
}

std::shared_ptr<const engine::JobPlan> JobList::plan_next(const model::Statement& statement,
                                                          const engine::TableSizes& sizes,
                                                          const ClusterSize& size) const {
  const auto job = static_cast<model::JobId>(scenario_.jobs.size() + 1);
  const engine::PlannerOptions options(scenario_.run_config.pinned, size.workers,
                                       size.workers_per_node,
                                       retries_every_task(scenario_.committer.policy));
  return std::make_shared<engine::JobPlan>(
      plan_job(job, statement, scenario_.catalog, sizes, options));
}

}  // namespace revenant::scenarios
