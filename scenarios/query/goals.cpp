#include <algorithm>

#include <fmt/core.h>

#include "properties/core/obligation.h"
#include "scenarios/query/query_system.h"
#include "scenarios/query/run/inventory.h"
#include "scenarios/query/run/replacements.h"

namespace revenant::scenarios {
namespace {

/// "statement 2", or "statement 2 and 3 more": those whose position `matches`. Empty for none.
template <class Predicate>
std::string statements_where(const QueryScenario& scenario, const Predicate& matches) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
    if (matches(i)) found.push_back(i + 1);
  }
  if (found.empty()) return "";
  return fmt::format("statement {}{}", found.front(),
                     found.size() == 1 ? "" : fmt::format(" and {} more", found.size() - 1));
}

std::string retry_caveat(const QueryScenario& scenario) {
  const auto is_fragile = [&](std::size_t i) {
    return !scenario.jobs[i].plan->survives_worker_loss();
  };
  const std::string fragile = statements_where(scenario, is_fragile);
  if (fragile.empty()) return "";
  const bool spares_workers = scenario.run_config.profile == faults::Profile::tolerable &&
                              is_fragile(scenario.jobs.size() - 1);
  return fmt::format("! the plan of {} lets no task be retried, so {}; explain says why", fragile,
                     spares_workers
                         ? "no worker was lost"
                         : "a lost task fails the job and no two attempts of a task race");
}

/// Whether the scenario preempts nodes under `job` that it cannot do without.
bool loses_needed_nodes(const Job& job, const QueryScenario& scenario) {
  const auto step_events = scenario.events_by_step.find(job.step);
  if (step_events == scenario.events_by_step.end()) return false;
  const std::vector<NodeChange>& changes = step_events->second.changes;
  return std::ranges::any_of(changes, [&](const NodeChange& change) {
    return change.after && change.cluster == job.cluster &&
           (change.kind == NodeChange::Kind::stop ||
            (change.kind == NodeChange::Kind::preempt && !job.plan->survives_worker_loss()));
  });
}

/// Presto's settings of recovery, where the policy has rules of its own.
std::string overruled_settings(const QueryScenario& scenario) {
  namespace settings = engine::settings;
  if (!retries_every_task(scenario.committer.policy)) return "";
  std::string names;
  for (const sim::Knob* each :
       {&settings::recoverable, &settings::max_failed_tasks, &settings::exchange_materialization}) {
    if (scenario.run_config.pinned.is_set(*each))
      names += fmt::format("{}{}", names.empty() ? "" : ", ", each->name);
  }
  return names.empty() ? ""
                       : fmt::format(
                             "! the policy {} retries every task and materializes every exchange, "
                             "whatever these say: {}",
                             engine::kPolicyNames.at(sim::raw(scenario.committer.policy)), names);
}

/// Presto's setting is for partitions, and is ignored without a word where there are none.
std::string ignored_overwrite(const QueryScenario& scenario) {
  const sim::Knob& setting = engine::settings::existing_partitions;
  if (scenario.run_config.pinned.number(setting) == setting.standard) return "";
  const std::string appending = statements_where(scenario, [&](std::size_t i) {
    const model::Statement& statement = scenario.jobs[i].statement;
    return !statement.creates_target && !statement.overwrite &&
           statement.target.layout.partitioned_by.empty();
  });
  return appending.empty() ? ""
                           : fmt::format(
                                 "! as in Presto, {} has no effect on {}, which appends to a table "
                                 "without partitions",
                                 setting.name, appending);
}

bool has_text_like_null(const model::Column& column) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (model::passes_for_null(column.value(row))) return true;
  }
  return false;
}

/// Our files hold their partition's values too. Hive's have only the directory's name.
std::string values_that_hive_changes(const QueryScenario& scenario, ObligationSpan owed) {
  const std::string writing = statements_where(scenario, [&](std::size_t i) {
    const model::Channels& columns = scenario.jobs[i].statement.target.layout.partitioned_by;
    return owed[i].answer && std::ranges::any_of(columns, [&](std::size_t position) {
             return has_text_like_null(owed[i].answer->columns[position]);
           });
  });
  return writing.empty() ? ""
                         : fmt::format(
                               "! {} puts a text into {}, the partition of NULL; it keeps its "
                               "value here, and Hive, Spark and Presto would read NULL",
                               writing, model::kDefaultPartition);
}

/// Such jobs have a result to judge even without rows.
bool all_replace(ObligationSpan owed) {
  return std::ranges::none_of(
      owed, [](const properties::Obligation& job) { return job.replaced.empty(); });
}

void refuse_hidden_partitions(const QueryScenario& scenario, const faults::JsonValue& root) {
  if (scenario.committer.type->traits.reader == model::ReaderRule::snapshot) return;
  for (const auto& [name, table] : scenario.catalog) {
    for (const model::Field& column : fields_at(table.schema, table.layout.partitioned_by)) {
      if (!column.name.starts_with('_') && !column.name.starts_with('.')) continue;
      (scenario.tables.contains(name) ? root.at("tables").at(name) : root.at("sql"))
          .refuse(
              R"(Hadoop's readers skip a directory whose name starts with "{}", so the partition column "{}" would hide every row of "{}"; rename it)",
              column.name.front(), column.name, name);
    }
  }
}

}  // namespace

void add_goals(const QueryScenario& scenario, ObligationSpan owed, reports::Goals& goals) {
  goals.counts_rows = true;
  goals.expects_error = scenario.expected_error.has_value();
  goals.expects_no_rows = scenario.expects_no_rows || all_replace(owed);
  for (const sim::Bug* bug : inventory_of(scenario).bugs) goals.bugs.emplace_back(bug->name);
  for (const Job& job : scenario.jobs) {
    const properties::Obligation& its = owed[goals.statements.size()];
    goals.statements.push_back({fmt::format("into \"{}\"", job.statement.target.name),
                                its.answer ? "" : its.answer.error(), job.repeats,
                                !its.damaged.empty() || loses_needed_nodes(job, scenario)});
  }
  for (const auto& entry : scenario.events_by_step)
    goals.node_changes += entry.second.changes.size();
}

std::vector<std::string> caveats_of(const QueryScenario& scenario, ObligationSpan owed) {
  std::vector<std::string> notes{retry_caveat(scenario), overruled_settings(scenario),
                                 ignored_overwrite(scenario),
                                 values_that_hive_changes(scenario, owed)};
  if (const std::string& refusal = scenario.committer.type->traits.refused_on_s3_because;
      !refusal.empty() && is_s3(scenario.store))
    notes.push_back("! " + refusal);

  const auto is_empty = [](const properties::Obligation& job) {
    return job.answer && job.answer->rows == 0;
  };
  if (const std::string empty =
          statements_where(scenario, [&](std::size_t i) { return is_empty(owed[i]); });
      !empty.empty() &&
      (!std::ranges::all_of(owed, is_empty) || (all_replace(owed) && !scenario.expects_no_rows)))
    notes.push_back(fmt::format("! no row is written by {}", empty));
  for (const sim::Bug* bug : bugs_of(scenario)) {
    if (const std::string need = unmet_need_of(*bug, scenario); !need.empty())
      notes.push_back(fmt::format("! the bug {} cannot act here: it needs {}", bug->name, need));
  }
  std::erase(notes, "");
  return notes;
}

void refuse_untestable(const QueryScenario& scenario, ObligationSpan owed,
                       const faults::JsonValue& root) {
  for (const sim::Bug* bug : bugs_of(scenario)) {
    if (const std::string need = unmet_need_of(*bug, scenario); !need.empty())
      root.at("bugs").refuse("\"{}\" cannot act in this scenario: it needs {}", bug->name, need);
  }
  refuse_hidden_partitions(scenario, root);
  if (!scenario.expects_no_rows) return;

  const std::string writing = statements_where(
      scenario, [&](std::size_t i) { return owed[i].answer && owed[i].answer->rows > 0; });
  if (!writing.empty()) root.at("expect").at("empty").refuse("rows are written by " + writing);
}

}  // namespace revenant::scenarios
