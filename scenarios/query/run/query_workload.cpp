#include "scenarios/query/run/query_workload.h"

#include <algorithm>
#include <set>

#include "engine/config/cache_knobs.h"
#include "engine/config/knobs.h"
#include "engine/config/settings.h"
#include "model/data/copy_format.h"
#include "model/table/manifest.h"
#include "model/table/snapshot_log.h"
#include "properties/built_in.h"
#include "properties/cache/judges.h"
#include "properties/core/stored_tables.h"
#include "properties/details/details.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/states/table_states.h"
#include "scenarios/query/run/inventory.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios {
namespace {

properties::StoredFiles files_of(const QueryScenario& scenario) {
  properties::StoredFiles files;
  for (const auto& [name, table] : scenario.tables) {
    if (table.info.relation) {
      for (model::DataFile& file : model::lay_out_relation(table.info, table.content.data))
        files[file.path] = sim::Bytes(std::move(file.content));
      continue;
    }
    model::LogEntry first_entry{"load", true};
    for (model::DataFile& file :
         model::lay_out(table.info, table.content.data, table.files_per_bucket)) {
      first_entry.files.push_back({file.path, file.content.size()});
      files[file.path] = sim::Bytes(std::move(file.content));
    }
    if (scenario.committer.type->traits.reader == model::ReaderRule::snapshot)
      files[log_entry_path(table.info.directory, model::LogVersion{})] =
          sim::Bytes(encode_log_entry(first_entry));
  }
  // A neighbour whose name starts like the table's catches a clean-up by careless prefix. No
  // table has this directory, since "%" is escaped in theirs.
  for (const Job& job : scenario.jobs)
    files[job.statement.target.directory + "%neighbour/part-0"] =
        sim::Bytes(model::encode_copy_file({}));
  return files;
}

Script script_of(const QueryScenario& scenario) {
  Script script{.nodes = scenario.cluster.nodes(scenario.is_elastic ? "node-" : "worker-"),
                .is_elastic = scenario.is_elastic};
  script.steps.resize(scenario.jobs.back().step + 1);
  for (const Job& job : scenario.jobs)
    script.steps[job.step].orders.push_back({job.plan, job.cluster, job.is_needed});
  for (const auto& [step, step_events] : scenario.events_by_step)
    script.steps.at(step).step_events = step_events;
  if (const auto& twin = scenario.second_job) script.second_job = {twin->plan, twin->cluster};
  return script;
}

}  // namespace

QueryWorkload::QueryWorkload(const QueryScenario& scenario)
    : SimulatedWorkload(scenario.run_config, inventory_of(scenario)),

      store_(scenario.store),
      committer_(scenario.committer),
      program_committer_(scenario.program_committer),
      program_(scenario.program),
      checked_(scenario.checked),
      script_(script_of(scenario)),
      fault_surface_(scenario),
      has_relations_(scenario.has_relations),
      files_(files_of(scenario)),
      obligations_(scenario, files_),
      exports_(scenario) {
  for (const auto& [path, content] : files_) initial_store_.push_back({path, content});
  measure(scenario);
  if (!scenario.is_read_by_program()) return;
  for (const properties::Obligation& job : obligations_.all()) require_readable(job);
}

void QueryWorkload::measure(const QueryScenario& scenario) {
  // One unit makes at most a hundred requests a second.
  const sim::KnobValues& pinned = scenario.run_config.pinned;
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
      const std::size_t answer_rows = job.answer ? job.answer->rows : input_rows_;
      const std::size_t rows =
          write.is_temporary() ? std::max(answer_rows, input_rows_) : answer_rows;
      rows_written_ = std::max(rows_written_, rows);
      values_written_ = std::max(values_written_, rows * write.table.schema.size());
    }
  }
}

properties::Outcome QueryWorkload::perform(faults::Trial& trial) const {
  std::optional<ProgramRun> program_run;
  if (program_) program_run.emplace(*program_, trial.world());
  trial.world().data_signature = model::kCopyHeader;
  const DeployedRun deployed = deploy_and_run(trial, {store_, initial_store_, committer_, script_});
  properties::Outcome outcome = trial.conduct([&] {
    if (program_run) program_run->check_scratch({});
  });
  if (program_run) program_run->refuse_unfair_deadline(trial);
  properties::Judgements tables;
  if (program_ && program_->has_own_format && reads_states(trial, checked_, outcome))
    tables = judge_program_tables(owed_by(deployed.jobs), trial, {store_, deployed.store},
                                  initial_store_, outcome);
  outcome.jobs_succeeded = deployed.jobs.succeeded;
  outcome.node_changes = deployed.jobs.node_changes;
  outcome.jobs_failed = deployed.jobs.begun - deployed.jobs.succeeded;

  const sim::KnobValues& knobs = trial.chosen().knobs;
  const properties::RunContext run_context = run_context_of(trial, deployed);
  if (has_relations_)
    outcome.cache =
        properties::cache_use_in(outcome.history, knobs.size(sim::store_knobs::read_size));
  // A cache's breach comes before, and explains, what it does to a job.
  properties::judge_run({outcome, &run_context, &tables}, checked_, outcome);
  if (!trial.wants_page_details()) {
    judge_jobs(deployed.jobs, run_context, trial, checked_, outcome);
  } else {
    properties::PageDetails& page_details = outcome.page_details;
    properties::Properties judged = checked_;
    page_details.rows_were_compared = !program_ || !program_->has_own_format;
    if (page_details.rows_were_compared) {
      judged.push_back(properties::wrong_row_collector(page_details.wrong_rows));
      judged.push_back(properties::missing_file_collector(page_details.missing_files));
    }
    judge_jobs(deployed.jobs, run_context, trial, judged, outcome);
    exports_.add_page_details(owed_by(deployed.jobs), outcome.history, run_context, page_details);
  }
  if (trial.world().recorder().recording() == sim::Recording::full)
    outcome.artifacts = exports_.of(outcome, run_context);
  return outcome;
}

std::vector<const properties::Obligation*> QueryWorkload::owed_by(const Submissions& jobs) const {
  std::vector<const properties::Obligation*> begun;
  begun.reserve(jobs.begun + 1);
  for (std::size_t i = 0; i < jobs.begun; ++i) begun.push_back(&obligations_.all()[i]);
  if (jobs.has_second_job) begun.push_back(&obligations_.second_job().value());
  return begun;
}

properties::RunContext QueryWorkload::run_context_of(faults::Trial& trial,
                                                     const DeployedRun& deployed) const {
  namespace cache = engine::cache_knobs;
  const sim::KnobValues& knobs = trial.chosen().knobs;
  return {files_,
          deployed.store,
          knobs.size(engine::settings::concurrent_lifespans),
          knobs.size(engine::settings::concurrent_materializations),
          knobs.size(engine::settings::max_split_size),
          faults::demands_success(trial.chosen().profile) || !trial.was_attacked(),
          !trial.is_stuck(),
          deployed.cluster_filesystem,
          committer_.type->traits.reader,
          obligations_.replacements(),
          std::max(knobs.size(cache::size),
                   knobs.number(cache::target_miss_ratio) > 0 ? knobs.size(cache::max_size) : 0),
          Damage::kAuthor,
          deployed.jobs.succeeded < deployed.jobs.begun,
          trial.was_attacked(),
          trial.has_lost_host(),
          committer_.type->traits.has_janitor};
}

void QueryWorkload::judge_jobs(const Submissions& jobs, const properties::RunContext& run,
                               const faults::Trial& trial, const properties::Properties& judged,
                               properties::Outcome& outcome) const {
  const sim::KnobValues& knobs = trial.chosen().knobs;
  const properties::JobRecords all_records(outcome.history);
  properties::SnapshotLogs logs;
  std::vector<properties::Records> records;
  std::vector<std::optional<properties::Obligation>> particular;
  std::vector<properties::Replacement> replacements = obligations_.replacements();
  for (std::size_t i = 0; i < jobs.begun; ++i) {
    records.push_back(all_records.of(obligations_.all()[i]));
    const auto& owed =
        particular.emplace_back(obligations_.in_run(i, records[i], outcome.history, run));
    if (!owed) continue;
    std::erase_if(replacements,
                  [&](const properties::Replacement& each) { return each.job == owed->job; });
    for (const std::string& directory : owed->replaced)
      replacements.push_back({owed->job, directory});
  }
  const auto judge = [&](const Order& order, const properties::Obligation& owed,
                         const properties::Records& its_records) {
    properties::RunContext run_context = run;
    run_context.replacements = replacements;
    if (const auto met = jobs.node_losses.find(owed.job);
        met != jobs.node_losses.end() && !fault_surface_.survives(*order.plan, met->second, knobs))
      run_context.faults_are_tolerable = false;
    properties::judge_job(owed, its_records, run_context, judged, logs, outcome);
    trial.show_progress();
  };
  std::size_t index = 0;
  for (const Step& step : script_.steps) {
    for (auto order = step.orders.begin(); order != step.orders.end() && index < jobs.begun;
         ++order, ++index)
      judge(*order, particular[index] ? *particular[index] : obligations_.all()[index],
            records[index]);
  }
  if (const auto& twin = obligations_.second_job();
      twin && script_.second_job && jobs.has_second_job) {
    // The summary counts the failures of the scenario's own jobs.
    const std::size_t failures = outcome.failures.size();
    properties::Obligation owed = *twin;
    owed.answer = obligations_.all().front().answer;
    judge(*script_.second_job, owed, all_records.of(owed));
    outcome.failures.resize(failures);
    outcome.job_ends.pop_back();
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
  if (&knob == &engine::cache_knobs::size) floor = input_bytes_ / 30;
  if (&knob == &sim::store_knobs::list_page)
    floor = (files_.size() + obligations_.all().size()) / 20;
  if (&knob == &sim::store_knobs::throttled_tries && may_meet_rate_limit_) return knob.standard;
  return std::max(knob.least, static_cast<std::int64_t>(floor));
}

}  // namespace revenant::scenarios
