#include "scenarios/query/statement_reader.h"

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

}  // namespace

void read_statements(const faults::JsonValue& sql, Scenario& scenario) {
  const engine::PlannerOptions options(scenario.regime.pinned, scenario.workers);
  engine::TableSizes sizes;
  for (const auto& [name, table] : scenario.tables)
    sizes[name] = engine::Estimate::of(table.content.data);

  for (const faults::JsonValue& text : sql.one_or_many()) {
    for (model::Statement& statement :
         blaming(text, "", [&] { return bind_with_hints(text.text(), scenario); })) {
      if (scenario.jobs.size() == kMostStatements)
        sql.refuse(fmt::format("a scenario has at most {} statements", kMostStatements));
      const auto job = static_cast<model::JobId>(scenario.jobs.size() + 1);
      auto plan = blaming(text, "", [&] {
        return std::make_shared<engine::JobPlan>(
            plan_job(job, statement, scenario.catalog, sizes, options));
      });
      const auto [size, is_new] = sizes.try_emplace(statement.target.name, plan->output_size);
      if (!is_new) size->second = size->second.united(plan->output_size);
      scenario.jobs.push_back({std::move(statement), std::move(plan)});
    }
  }
  if (scenario.jobs.empty()) sql.refuse("there is no statement");
}

}  // namespace revenant::scenarios
