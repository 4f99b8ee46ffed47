#include "scenarios/query/statement_reader.h"

#include <set>
#include <span>

#include <fmt/core.h>

#include "engine/planner/planner.h"
#include "model/sql/bind.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kMostStatements = 100;

/// One stray word makes a column of numbers text, which is the usual cause of a type error.
std::string explain_text_columns(const std::string& sql, const Scenario& scenario) {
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

std::vector<model::Statement> bind_with_hints(const std::string& text, Scenario& scenario) {
  try {
    return model::bind_statements(
        text, scenario.catalog,
        scenario.regime.pinned.choice(engine::settings::cte_materialization) == "ALL");
  } catch (const model::TypeMismatch& error) {
    throw model::InputError(error.what() + explain_text_columns(text, scenario));
  }
}

bool reads(const model::Statement& statement, const std::string& table) {
  const auto scans = scans_of(statement);
  return std::any_of(scans.begin(), scans.end(),
                     [&](const model::Scan* scan) { return scan->table == table; });
}

/// Why the result of two jobs would depend on which is faster, or nothing.
std::string race_between(const model::Statement& writer, const model::Statement& other,
                         const Scenario& scenario) {
  const std::string& table = writer.target.name;
  if (reads(other, table)) return fmt::format("one writes \"{}\", and another reads it", table);
  if (other.target.name != table) return "";
  if (writer.creates_target)
    return fmt::format("one creates \"{}\", and another writes to it", table);
  return replaces_of(scenario) == engine::Replaces::nothing
             ? ""
             : fmt::format("both would replace what is in \"{}\"", table);
}

class StatementReader {
 public:
  explicit StatementReader(Scenario& scenario)
      : scenario_(scenario), options_(scenario.regime.pinned, scenario.workers) {
    for (const auto& [name, table] : scenario.tables)
      sizes_[name] = engine::Estimate::of(table.content.data);
    sizes_before_ = sizes_;
  }

  /// Each statement of a text is a step, and a list of texts is one step.
  void add(const faults::JsonValue& item) {
    const std::size_t first = scenario_.jobs.size();
    for (const faults::JsonValue& text : item.one_or_many()) {
      for (model::Statement& statement :
           blaming(text, "", [&] { return bind_with_hints(text.text(), scenario_); })) {
        const bool joins = item.is_list() && scenario_.jobs.size() > first;
        add(std::move(statement), text, joins ? steps_ - 1 : steps_++);
      }
    }
    if (item.is_list()) refuse_races(item, std::span(scenario_.jobs).subspan(first));
  }

  /// It has none if the first step changes what the first job reads.
  void add_second_job() {
    model::Statement twin = scenario_.jobs.front().statement;
    for (const Job& job : scenario_.jobs) {
      if (job.step == 0 && reads(twin, job.statement.target.name)) return;
    }
    // No table has this directory, since "%" is escaped in theirs.
    twin.target.name += "%second";
    twin.target.directory += "%second";
    twin.creates_target = true;
    auto plan = plan_next(twin, sizes_before_);
    scenario_.second_job = {std::move(twin), std::move(plan)};
  }

 private:
  void add(model::Statement statement, const faults::JsonValue& text, std::size_t step) {
    if (scenario_.jobs.size() == kMostStatements)
      text.refuse(fmt::format("a scenario has at most {} statements", kMostStatements));
    auto plan = blaming(text, "", [&] { return plan_next(statement, sizes_); });
    const auto [size, is_new] = sizes_.try_emplace(statement.target.name, plan->output_size);
    if (!is_new) size->second = size->second.united(plan->output_size);
    scenario_.jobs.push_back({std::move(statement), std::move(plan), step});
  }

  [[nodiscard]] std::shared_ptr<const engine::JobPlan> plan_next(
      const model::Statement& statement, const engine::TableSizes& sizes) const {
    const auto job = static_cast<model::JobId>(scenario_.jobs.size() + 1);
    return std::make_shared<engine::JobPlan>(
        plan_job(job, statement, scenario_.catalog, sizes, options_));
  }

  void refuse_races(const faults::JsonValue& list, std::span<const Job> jobs) const {
    for (const Job& writer : jobs) {
      for (const Job& other : jobs) {
        const std::string race =
            &writer == &other ? "" : race_between(writer.statement, other.statement, scenario_);
        if (!race.empty()) list.refuse("these statements cannot run side by side: " + race);
      }
    }
  }

  Scenario& scenario_;
  engine::PlannerOptions options_;
  engine::TableSizes sizes_;
  engine::TableSizes sizes_before_;
  std::size_t steps_ = 0;
};

}  // namespace

void read_statements(const faults::JsonValue& sql, Scenario& scenario) {
  StatementReader reader(scenario);
  for (const faults::JsonValue& item : sql.one_or_many()) reader.add(item);
  if (scenario.jobs.empty()) sql.refuse("there is no statement");
  reader.add_second_job();
}

}  // namespace revenant::scenarios
