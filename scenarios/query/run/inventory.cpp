#include "scenarios/query/run/inventory.h"

#include <algorithm>
#include <set>

#include "engine/config/bugs/queries.h"
#include "engine/config/cache_knobs.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"
#include "properties/core/observer.h"

namespace revenant::scenarios {
namespace {

/// What a scenario must have for some probes to be within reach.
struct Features {
  bool temporary_tables = true;
  bool restartable_section = true;
  bool expected_error = false;
  bool permission = true;
  bool mapreduce = true;
  bool task_recovery = true;
  bool repeated_commit = true;
  bool stale_scan = true;
  bool relations = true;
  bool ingest = true;
  bool resizing = true;
  bool limited_losses = true;
};

Features features_of(const QueryScenario& scenario) {
  const engine::CommitterChoice& committer = scenario.committer;
  const engine::CommitterTraits& traits = committer.type->traits;
  Features has{false, false, scenario.expected_error.has_value(),
               needs_permission(committer.policy),
               committer.policy == engine::CommitPolicy::mapreduce};
  has.task_recovery = has.mapreduce && traits.recovers_tasks;
  has.repeated_commit = has.task_recovery && traits.repeatable_commit;
  has.relations = scenario.has_relations;
  has.limited_losses = !retries_every_task(committer.policy);
  has.ingest = std::ranges::any_of(
      scenario.jobs, [](const Job& job) { return job.statement.target.relation.has_value(); });
  has.resizing = scenario.run_config.pinned.number(engine::cache_knobs::target_miss_ratio) > 0;
  bool reads_output = false;
  std::set<std::string> written;
  for (const Job& job : scenario.jobs) {
    has.temporary_tables = has.temporary_tables || job.plan->has_temporary_tables();
    for (const engine::Section& section : job.plan->sections)
      has.restartable_section = has.restartable_section || section.restartable;
    for (const model::Scan* scan : scans_of(job.statement))
      reads_output = reads_output || written.contains(scan->table);
    written.insert(job.statement.target.name);
  }
  has.stale_scan = (reads_output || (has.temporary_tables && has.limited_losses)) &&
                   traits.names_files_in_records &&
                   capabilities(scenario.store).is_eventually_consistent;
  return has;
}

sim::Catalog<sim::Probe> probes_for(const Features& has) {
  auto probes = sim::joined(engine::probes::all, properties::probes::all);
  const auto add_if = [&](bool applies, const sim::Catalog<sim::Probe>& more) {
    if (applies) probes = sim::joined(probes, more);
  };
  add_if(has.temporary_tables, properties::probes::if_materialized);
  add_if(has.restartable_section, engine::probes::if_restartable);
  add_if(has.expected_error, properties::probes::if_error_is_expected);
  add_if(has.permission, engine::probes::if_permission);
  add_if(has.limited_losses, engine::probes::if_presto);
  add_if(has.mapreduce, engine::probes::if_mapreduce);
  add_if(has.task_recovery, engine::probes::if_tasks_recover);
  add_if(has.repeated_commit, engine::probes::if_commit_repeats);
  add_if(has.stale_scan, engine::probes::if_read_while_stale);
  add_if(has.relations, engine::cache_probes::all);
  add_if(has.ingest, engine::cache_probes::if_ingest);
  add_if(has.resizing, engine::cache_probes::if_resizing);
  return probes;
}

}  // namespace

faults::Inventory inventory_of(const QueryScenario& scenario) {
  faults::Inventory inventory = inventory_of(
      rules_of(scenario), scenario.checked,
      sim::joined(sim::joined(engine::settings::all, limit_knobs()), engine::policy_knobs::all),
      sim::joined(probes_for(features_of(scenario)), scenario.committer.type->probes));
  if (scenario.has_relations)
    inventory.knobs = sim::joined(inventory.knobs, engine::cache_knobs::all);
  if (!scenario.second_job) std::erase(inventory.fault_kinds, faults::FaultKind::second_job);
  // The planner's bug is in the plan, which all runs share.
  for (const sim::Bug* bug : bugs_of(scenario)) {
    if (bug != &engine::bugs::right_join_by_lifespan) inventory.bugs.push_back(bug);
  }
  return inventory;
}

sim::Catalog<sim::Probe> every_probe(const Registry& registry) {
  sim::Catalog<sim::Probe> probes = probes_for({});
  const auto add_those_of = [&](const auto& owners) {
    for (const auto& owner : owners) probes = sim::joined(probes, owner.probes);
  };
  add_those_of(registry.committers);
  add_those_of(registry.properties);
  add_those_of(registry.protocols);
  return probes;
}

}  // namespace revenant::scenarios
