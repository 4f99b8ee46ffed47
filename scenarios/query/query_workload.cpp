#include "scenarios/query/query_workload.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/messages/exchange_messages.h"
#include "engine/messages/liveness.h"
#include "model/data/copy_format.h"
#include "model/data/csv_writer.h"
#include "model/table/snapshot_log.h"
#include "properties/stored_tables.h"
#include "scenarios/query/deployment.h"
#include "scenarios/query/vocabulary.h"
#include "sim/storage/knobs.h"

namespace revenant::scenarios {
namespace {

properties::StoredFiles files_of(const Scenario& scenario) {
  properties::StoredFiles files;
  for (const auto& [name, table] : scenario.tables) {
    model::LogEntry first_entry{"load", true};
    for (model::DataFile& file :
         model::lay_out(table.info, table.content.data, table.files_per_bucket)) {
      first_entry.files.push_back({file.path, file.content.size()});
      files[file.path] = sim::Bytes(std::move(file.content));
    }
    if (scenario.committer.type->traits.reader == model::ReaderRule::snapshot) {
      files[log_entry_path(table.info.directory, model::LogVersion{})] =
          sim::Bytes(encode_log_entry(first_entry));
    }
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
  if (scenario.second_job) second_job_ = scenario.second_job->plan;
  for (const auto& [statement, plan, step] : scenario.jobs) {
    plans_.push_back(plan);
    steps_.resize(step + 1);
    ++steps_.back();
    outputs_[model::escape_path_component(statement.target.name) + ".csv"] = statement.target;
  }
  measure(scenario);
}

void QueryWorkload::measure(const Scenario& scenario) {
  // One unit makes at most a hundred requests a second.
  const sim::KnobValues& pinned = scenario.regime.pinned;
  const std::size_t rate = std::min(pinned.size(sim::store_knobs::writes_per_second),
                                    pinned.size(sim::store_knobs::reads_per_second));
  std::size_t units = 0;
  std::set<std::string> read;
  for (const Job& job : scenario.jobs) {
    for (const engine::Fragment& fragment : job.plan->fragments) units += fragment.units.count;
    may_meet_rate_limit_ = 100 * units > rate;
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
  terrain.tolerance.losses_only_in = jobs_that_outlive_a_loss();
  if (terrain.tolerance.losses_only_in.empty()) terrain.tolerance.hosts_lost = 0;
  return terrain;
}

// A lost worker may stay lost, so every job beside or after one must be able to do without it too.
std::vector<std::string> QueryWorkload::jobs_that_outlive_a_loss() const {
  std::vector<std::string> scopes;
  std::span<const SharedPlan> rest(plans_);
  for (const std::size_t count : steps_) {
    const auto step = rest.first(count);
    rest = rest.subspan(count);
    for (const SharedPlan& plan : step) scopes.push_back(engine::job_scope(plan->job));
    if (committer_.fails_fast || !std::all_of(step.begin(), step.end(), [](const SharedPlan& plan) {
          return plan->survives_worker_loss();
        }))
      scopes.clear();
  }
  return scopes;
}

sim::Outcome QueryWorkload::perform(faults::Trial& trial) const {
  const Performance performance = deploy_and_run(
      trial, {store_, initial_store_, workers_, committer_, plans_, steps_, second_job_});
  sim::Outcome outcome = trial.conclude();
  outcome.jobs_succeeded = performance.jobs.succeeded;
  outcome.jobs_failed = performance.jobs.begun - performance.jobs.succeeded;
  judge(trial, performance, outcome);
  return outcome;
}

void QueryWorkload::judge(faults::Trial& trial, const Performance& performance,
                          sim::Outcome& outcome) const {
  const faults::Case& chosen = trial.chosen();
  const bool none_struck = trial.executor().unreached().size() == trial.executor().plan().size();
  const properties::Circumstances circumstances{
      files_,
      performance.store,
      chosen.knobs.size(engine::settings::concurrent_lifespans),
      chosen.knobs.size(engine::settings::concurrent_materializations),
      chosen.knobs.size(engine::settings::max_split_size),
      faults::demands_success(chosen.profile) || none_struck,
      !trial.is_stuck(),
      performance.cluster_filesystem,
      committer_.type->traits.reader,
      obligations_.replacements()};
  for (std::size_t job = 0; job < performance.jobs.begun; ++job) {
    const auto particular = obligations_.in_run(job, outcome.history, circumstances);
    properties::judge_job(particular ? *particular : obligations_.all()[job], circumstances,
                          checked_, outcome);
  }
  if (const auto& twin = obligations_.second_job(); twin && performance.jobs.has_second_job) {
    // The summary counts the failures of the scenario's own jobs.
    const std::size_t failures = outcome.failures.size();
    properties::judge_job(*twin, circumstances, checked_, outcome);
    outcome.failures.resize(failures);
  }
  if (trial.world().recorder().recording() != sim::Recording::full) return;
  const properties::StoredFiles files = properties::files_at(outcome.history, circumstances);
  for (const auto& [file_name, table] : outputs_) {
    const properties::Answer rows = properties::rows_in(
        properties::visible_in(files, table.directory, circumstances.reader), table.schema);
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
  if (&knob == &sim::store_knobs::throttled_tries && may_meet_rate_limit_) return knob.standard;
  return std::max(knob.least, static_cast<std::int64_t>(floor));
}

}  // namespace revenant::scenarios
