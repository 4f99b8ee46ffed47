#include "scenarios/query/query_workload.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/messages/exchange_messages.h"
#include "engine/messages/liveness.h"
#include "engine/messages/probes.h"
#include "model/data/copy_format.h"
#include "model/data/csv_writer.h"
#include "properties/schedule/observer.h"
#include "properties/stored_tables.h"
#include "scenarios/query/deployment.h"
#include "sim/storage/knobs.h"

namespace revenant::scenarios {
namespace {

sim::Catalog<sim::Probe> probes_of(const Scenario& scenario) {
  auto probes = sim::joined(engine::probes::all, properties::probes::all);
  bool has_temporary_tables = false;
  bool can_restart = false;
  for (const Job& job : scenario.jobs) {
    has_temporary_tables = has_temporary_tables || job.plan->has_temporary_tables();
    for (const engine::Section& section : job.plan->sections)
      can_restart = can_restart || section.restartable;
  }
  if (has_temporary_tables) probes = sim::joined(probes, properties::probes::if_materialized);
  if (can_restart) probes = sim::joined(probes, engine::probes::if_restartable);
  if (scenario.expected_error)
    probes = sim::joined(probes, properties::probes::if_error_is_expected);
  return probes;
}

faults::Vocabulary vocabulary_of(const Scenario& scenario) {
  faults::Vocabulary vocabulary{sim::joined(engine::settings::all, limit_knobs()),
                                probes_of(scenario)};
  for (const faults::FaultKindInfo& kind : faults::fault_kinds()) {
    const bool needs_s3 = kind.kind == faults::FaultKind::partial_delete;
    if (!needs_s3 || scenario.store == sim::StoreKind::s3)
      vocabulary.fault_kinds.push_back(kind.kind);
  }
  for (const properties::Property& property : scenario.checked)
    vocabulary.properties.push_back(property.name);
  return vocabulary;
}

properties::StoredFiles files_of(const Scenario& scenario) {
  properties::StoredFiles files;
  for (const auto& [name, table] : scenario.tables) {
    for (model::DataFile& file :
         model::lay_out(table.info, table.content.data, table.files_per_bucket))
      files[file.path] = sim::Bytes(std::move(file.content));
  }
  // A neighbour whose name starts like the table's catches a clean-up by careless prefix. No
  // table has this directory, since "%" is escaped in theirs.
  for (const Job& job : scenario.jobs)
    files[job.statement.target.directory + "%neighbour/part-0"] =
        sim::Bytes(model::encode_copy_file({}));
  return files;
}

}  // namespace

QueryWorkload::QueryWorkload(const Scenario& scenario)
    : SimulatedWorkload(scenario.regime, vocabulary_of(scenario)),
      workers_(scenario.workers),
      store_(scenario.store),
      committer_(scenario.committer),
      checked_(scenario.checked),
      files_(files_of(scenario)),
      obligations_(scenario, files_) {
  for (const auto& [path, content] : files_) initial_store_.push_back({path, content});
  for (const auto& [statement, plan] : scenario.jobs) {
    plans_.push_back(plan);
    outputs_[model::escape_path_component(statement.target.name) + ".csv"] = statement.target;
  }
  measure(scenario);
}

void QueryWorkload::measure(const Scenario& scenario) {
  std::set<std::string> read;
  for (const Job& job : scenario.jobs) {
    for (const model::Scan* scan : scans_of(job.statement)) read.insert(scan->table);
  }
  for (const auto& [name, table] : scenario.tables) {
    if (!read.contains(name)) continue;
    input_rows_ += table.content.data.rows;
    for (const auto& file : properties::visible_in(files_, table.info.directory))
      input_bytes_ += file.second.size();
  }
  for (const properties::Obligation& job : obligations_.all()) {
    for (const properties::Write& write : job.writes) {
      const std::size_t answer_rows = job.answer ? job.answer->size() : input_rows_;
      const std::size_t rows =
          write.is_temporary() ? std::max(answer_rows, input_rows_) : answer_rows;
      rows_written_ = std::max(rows_written_, rows);
      values_written_ = std::max(values_written_, rows * write.table.schema.size());
    }
  }
}

faults::Terrain QueryWorkload::terrain(const sim::KnobValues& knobs) const {
  const sim::Duration timeout = knobs.duration(engine::settings::failure_timeout);
  const std::int64_t losses =
      engine::tolerated_task_losses(workers_, knobs.number(engine::settings::max_failed_tasks));
  // Each fault can cost a store call one try, and a long poll its whole wait.
  const std::int64_t polls =
      timeout / (knobs.duration(engine::settings::heartbeat) + engine::kReplyPatience);
  const std::string store(sim::kStoreRole);
  faults::Terrain terrain{
      .victims = {{kWorkerRole, 95, {kCoordinatorRole, kCoordinatorRole, kCoordinatorRole, store}},
                  {kCoordinatorRole, 25, {kClientRole, kClientRole, kWorkerRole, store}},
                  {kJanitorRole, 25}},
      .longest_timeout = std::max<sim::Duration>(timeout, sim::StoreClient::kLongestPatience),
      .tolerance = {.role = kWorkerRole,
                    .cut_from = kCoordinatorRole,
                    .hosts_lost = std::min(losses, static_cast<std::int64_t>(workers_) - 1),
                    .call_faults_per_scope =
                        std::min(knobs.number(sim::store_knobs::tries), polls) - 1},
      .commit_messages = {std::string(engine::GetPages::kOperation.name)}};
  const sim::Knob& heartbeat = engine::settings::heartbeat;
  terrain.other_pace.set(heartbeat, std::max(heartbeat.least, knobs.number(heartbeat) / 7));
  if (std::any_of(plans_.begin(), plans_.end(),
                  [](const auto& plan) { return plan->has_streams(); }))
    terrain.victims.front().talks_to.emplace_back(kWorkerRole);
  // A lost worker may stay lost, so every later job must be able to do without it too.
  const auto survives = [](const auto& plan) { return plan->survives_worker_loss(); };
  const auto first_of_the_rest = std::find_if_not(plans_.rbegin(), plans_.rend(), survives).base();
  for (auto plan = first_of_the_rest; plan != plans_.end(); ++plan)
    terrain.tolerance.losses_only_in.push_back(engine::job_scope((*plan)->job));
  if (first_of_the_rest == plans_.end()) terrain.tolerance.hosts_lost = 0;
  return terrain;
}

sim::Outcome QueryWorkload::perform(faults::Trial& trial) const {
  const Performance performance =
      deploy_and_run(trial, {store_, initial_store_, workers_, committer_, plans_});
  sim::Outcome outcome = trial.conclude();
  outcome.jobs_succeeded = performance.jobs_succeeded;
  outcome.jobs_failed = performance.jobs_begun - performance.jobs_succeeded;
  judge(trial, performance.store, performance.jobs_begun, outcome);
  return outcome;
}

void QueryWorkload::judge(faults::Trial& trial, sim::HostId store, std::size_t jobs_begun,
                          sim::Outcome& outcome) const {
  const faults::Case& chosen = trial.chosen();
  const bool none_struck = trial.executor().unreached().size() == trial.executor().plan().size();
  const properties::Circumstances circumstances{
      files_,
      store,
      chosen.knobs.size(engine::settings::concurrent_lifespans),
      chosen.knobs.size(engine::settings::concurrent_materializations),
      chosen.knobs.size(engine::settings::max_split_size),
      faults::demands_success(chosen.profile) || none_struck,
      !trial.is_stuck()};
  for (std::size_t job = 0; job < jobs_begun; ++job) {
    const auto particular = obligations_.in_run(job, outcome.history, circumstances);
    properties::judge_job(particular ? *particular : obligations_.all()[job], circumstances,
                          checked_, outcome);
  }
  if (trial.world().recorder().recording() != sim::Recording::full) return;
  const properties::StoredFiles files = properties::files_at(outcome.history, circumstances);
  for (const auto& [file_name, table] : outputs_) {
    const properties::Answer rows =
        properties::rows_in(properties::visible_in(files, table.directory), table.schema);
    outcome.artifacts.push_back(
        {file_name, rows ? model::write_csv(table.schema, *rows) : "", rows ? "" : rows.error()});
  }
}

// However large the tables, a shrunk limit is crossed some tens of times and not millions.
std::int64_t QueryWorkload::floor_of(const sim::Knob& knob) const {
  std::size_t floor = 0;
  if (&knob == &engine::knobs::page_rows) floor = input_rows_ / 100;
  if (&knob == &engine::knobs::file_rows) floor = rows_written_ / 30;
  if (&knob == &engine::settings::max_split_size) floor = input_bytes_ / 12;
  if (&knob == &sim::store_knobs::part_size) floor = values_written_ / 5;
  if (&knob == &sim::store_knobs::read_size) floor = input_bytes_ / 40;
  if (&knob == &sim::store_knobs::list_page) floor = files_.size() / 20;
  return std::max(knob.least, static_cast<std::int64_t>(floor));
}

}  // namespace revenant::scenarios
