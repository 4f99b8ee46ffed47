#include "scenarios/cli/goals.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/config/bugs/queries.h"
#include "engine/config/settings.h"
#include "scenarios/query/run/bug_needs.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/run/vocabulary.h"

namespace revenant::scenarios {
namespace {

const std::vector<properties::Obligation>& obligations_of(const Loaded& loaded) {
  return dynamic_cast<const QueryWorkload&>(*loaded.workload).obligations().all();
}

/// "statement 2", or "statement 2 and 3 more": those whose position `matches`. Empty for none.
template <class Predicate>
std::string statements_where(const Scenario& scenario, const Predicate& matches) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
    if (matches(i)) found.push_back(i + 1);
  }
  if (found.empty()) return "";
  return fmt::format("statement {}{}", found.front(),
                     found.size() == 1 ? "" : fmt::format(" and {} more", found.size() - 1));
}

std::string retry_caveat(const Scenario& scenario) {
  const auto is_frail = [&](std::size_t i) {
    return !scenario.jobs[i].plan->survives_worker_loss();
  };
  const std::string frail = statements_where(scenario, is_frail);
  if (frail.empty()) return "";
  const bool spares_workers =
      scenario.regime.profile == faults::Profile::tolerable && is_frail(scenario.jobs.size() - 1);
  return fmt::format("! the plan of {} lets no task be retried, so {}; explain says why", frail,
                     spares_workers
                         ? "no worker was lost"
                         : "a lost task fails the job and no two attempts of a task race");
}

/// Whether the scenario preempts nodes under `job` that it cannot do without.
bool loses_needed_nodes(const Job& job, const Scenario& scenario) {
  const auto interlude = scenario.interludes.find(job.step);
  if (interlude == scenario.interludes.end()) return false;
  const std::vector<NodeChange>& changes = interlude->second.changes;
  return std::any_of(changes.begin(), changes.end(), [&](const NodeChange& change) {
    return change.after && change.cluster == job.cluster &&
           (change.kind == NodeChange::Kind::stop ||
            (change.kind == NodeChange::Kind::preempt && !job.plan->survives_worker_loss()));
  });
}

/// Presto's settings of recovery, where the policy has rules of its own.
std::string overruled_settings(const Scenario& scenario) {
  namespace settings = engine::settings;
  if (!retries_every_task(scenario.committer.policy)) return "";
  std::string names;
  for (const sim::Knob* each :
       {&settings::recoverable, &settings::max_failed_tasks, &settings::exchange_materialization}) {
    if (scenario.regime.pinned.is_set(*each))
      names += fmt::format("{}{}", names.empty() ? "" : ", ", each->name);
  }
  return names.empty() ? ""
                       : fmt::format(
                             "! the policy {} retries every task and materializes every exchange, "
                             "whatever these say: {}",
                             engine::kPolicyNames.at(sim::raw(scenario.committer.policy)), names);
}

}  // namespace

reports::Goals goals_of(const Scenario& scenario) {
  const faults::Regime& regime = scenario.regime;
  reports::Goals goals{.counts_rows = !scenario.protocol,
                       .expects_error = scenario.expected_error.has_value(),
                       .expects_no_rows = scenario.expects_no_rows};
  goals.wants_faults = regime.profile == faults::Profile::mtbf
                           ? regime.failure_rate.mtbf.has_value()
                           : regime.profile != faults::Profile::none &&
                                 regime.profile != faults::Profile::plan &&
                                 !(regime.only_kinds && regime.only_kinds->empty());
  if (scenario.names_checked) {
    for (const properties::Property& property : scenario.checked)
      goals.properties.push_back(property.name);
  }
  for (const sim::Bug* bug : vocabulary_of(scenario).bugs) goals.bugs.emplace_back(bug->name);
  return goals;
}

reports::Goals goals_of(const Loaded& loaded) {
  reports::Goals goals = goals_of(loaded.scenario);
  for (const Job& job : loaded.scenario.jobs) {
    const properties::Answer& answer = obligations_of(loaded)[goals.statements.size()].answer;
    goals.statements.push_back({fmt::format("into \"{}\"", job.statement.target.name),
                                answer ? "" : answer.error(), job.repeats,
                                !obligations_of(loaded)[goals.statements.size()].damaged.empty() ||
                                    loses_needed_nodes(job, loaded.scenario)});
  }
  for (const auto& entry : loaded.scenario.interludes)
    goals.node_changes += entry.second.changes.size();
  return goals;
}

std::vector<std::string> caveats_of(const Loaded& loaded) {
  const Scenario& scenario = loaded.scenario;
  if (scenario.protocol) return {};
  std::vector<std::string> notes{retry_caveat(scenario), overruled_settings(scenario)};
  if (const std::string& refusal = scenario.committer.type->traits.refused_on_s3_because;
      !refusal.empty() && is_s3(scenario.store))
    notes.push_back("! " + refusal);
  const auto& owed = obligations_of(loaded);
  const auto is_empty = [](const properties::Obligation& job) {
    return job.answer && job.answer->empty();
  };
  if (const std::string empty =
          statements_where(scenario, [&](std::size_t i) { return is_empty(owed[i]); });
      !empty.empty() && !std::all_of(owed.begin(), owed.end(), is_empty))
    notes.push_back(fmt::format("! no row is written by {}", empty));
  for (const sim::Bug* bug : bugs_of(scenario)) {
    if (const std::string need = unmet_need_of(*bug, scenario); !need.empty())
      notes.push_back(fmt::format("! the bug {} cannot act here: it needs {}", bug->name, need));
  }
  std::erase(notes, "");
  return notes;
}

void refuse_hopeless(const Loaded& loaded) {
  const Scenario& scenario = loaded.scenario;
  for (const sim::Bug* bug : bugs_of(scenario)) {
    if (const std::string need = unmet_need_of(*bug, scenario); !need.empty())
      loaded.file.scenario().at("bugs").refuse(
          fmt::format("\"{}\" cannot act in this scenario: it needs {}", bug->name, need));
  }
  if (!scenario.expects_no_rows) return;
  const auto& owed = obligations_of(loaded);
  const std::string writing = statements_where(
      scenario, [&](std::size_t i) { return owed[i].answer && !owed[i].answer->empty(); });
  if (!writing.empty())
    loaded.file.scenario().at("expect").at("empty").refuse("rows are written by " + writing);
}

}  // namespace revenant::scenarios
