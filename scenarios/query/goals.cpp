#include <algorithm>

#include <fmt/core.h>

#include "properties/core/obligation.h"
#include "scenarios/query/query_system.h"
#include "scenarios/query/run/inventory.h"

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

}  // namespace

void add_goals(const QueryScenario& scenario, ObligationSpan owed, reports::Goals& goals) {
  goals.counts_rows = true;
  goals.expects_error = scenario.expected_error.has_value();
  goals.expects_no_rows = scenario.expects_no_rows;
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
  std::vector<std::string> notes{retry_caveat(scenario), overruled_settings(scenario)};
  if (const std::string& refusal = scenario.committer.type->traits.refused_on_s3_because;
      !refusal.empty() && is_s3(scenario.store))
    notes.push_back("! " + refusal);

  const auto is_empty = [](const properties::Obligation& job) {
    return job.answer && job.answer->empty();
  };
  if (const std::string empty =
          statements_where(scenario, [&](std::size_t i) { return is_empty(owed[i]); });
      !empty.empty() && !std::ranges::all_of(owed, is_empty))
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
  if (!scenario.expects_no_rows) return;

  const std::string writing = statements_where(
      scenario, [&](std::size_t i) { return owed[i].answer && !owed[i].answer->empty(); });
  if (!writing.empty()) root.at("expect").at("empty").refuse("rows are written by " + writing);
}

}  // namespace revenant::scenarios
