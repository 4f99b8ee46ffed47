#include "scenarios/query/query_workload.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/coordinator/coordinator.h"
#include "engine/coordinator/janitor.h"
#include "engine/coordinator/job_client.h"
#include "engine/coordinator/lifespan_scheduler.h"
#include "engine/messages/probes.h"
#include "engine/worker/worker.h"
#include "model/data/copy_format.h"
#include "model/data/csv_writer.h"
#include "properties/rows/reference_evaluator.h"
#include "properties/schedule/observer.h"
#include "sim/storage/knobs.h"

namespace revenant::scenarios {
namespace {

constexpr model::JobId kJob{1};
constexpr const char* kWorkerRole = "worker";
constexpr const char* kCoordinatorRole = "coordinator";
constexpr const char* kClientRole = "client";
constexpr const char* kJanitorRole = "janitor";

faults::Vocabulary vocabulary_of(const Scenario& scenario) {
  faults::Vocabulary vocabulary{sim::joined(engine::settings::all, limit_knobs()),
                                sim::joined(engine::probes::all, properties::probes::all)};
  if (scenario.expected_error) vocabulary.probes.push_back(&properties::probes::expected_error);
  for (const faults::FaultKindInfo& kind : faults::fault_kinds()) {
    const bool needs_s3 = kind.kind == faults::FaultKind::partial_delete;
    if (!needs_s3 || scenario.store == sim::StoreKind::s3)
      vocabulary.fault_kinds.push_back(kind.kind);
  }
  for (const properties::Property& property : scenario.checked)
    vocabulary.properties.push_back(property.name);
  return vocabulary;
}

engine::JobClient::Launcher launcher_in(sim::World& world) {
  return [&world](model::JobAttempt attempt) {
    return world
        .add_host({fmt::format("coordinator-{}", number(attempt)), kCoordinatorRole,
                   engine::boot_coordinator})
        .id();
  };
}

}  // namespace

QueryWorkload::QueryWorkload(const Scenario& scenario)
    : SimulatedWorkload(scenario.regime, vocabulary_of(scenario)),
      workers_(scenario.workers),
      store_(scenario.store),
      committer_(scenario.committer),
      checked_(scenario.checked),
      fragment_(std::make_shared<engine::Fragment>(
          engine::plan_fragment(scenario.statement, scenario.catalog, scenario.regime.pinned))),
      obligation_{
          .job = kJob,
          .table = scenario.statement.target,
          .directory = model::directory_of(scenario.statement.target),
          .schema = scenario.statement.schema,
          .answer = properties::evaluate_reference(scenario.statement.query, scenario.tables),
          .expected_error = scenario.expected_error} {
  store_tables(scenario);
}

void QueryWorkload::store_tables(const Scenario& scenario) {
  obligation_.splits_of_unit.resize(fragment_->units());
  for (const model::TableInfo& table : scenario.catalog) {
    const model::Page& rows = scenario.tables.at(table.name).data;
    for (model::DataFile& file : model::lay_out(table, rows)) {
      if (table.name == fragment_->input.name) {
        obligation_.splits_of_unit.at(fragment_->grouped ? number(file.bucket) : 0)
            .push_back(file.path);
        input_rows_ = rows.rows;
        input_bytes_ += file.content.size();
      }
      files_.push_back({std::move(file.path), sim::Bytes(std::move(file.content))});
    }
  }
  // A neighbour whose name starts like the table's catches a clean-up by careless prefix. No
  // table has this directory, since "%" is escaped in theirs.
  files_.push_back(
      {obligation_.directory + "%neighbour/part-0", sim::Bytes(model::encode_copy_file({}))});
  for (const sim::StoredFile& file : files_) obligation_.files_before.insert(file.path);
  for (auto& splits : obligation_.splits_of_unit) std::sort(splits.begin(), splits.end());
}

faults::Terrain QueryWorkload::terrain(const sim::KnobValues& knobs) const {
  const sim::Duration timeout = knobs.duration(engine::settings::failure_timeout);
  const std::int64_t losses =
      engine::tolerated_task_losses(workers_, knobs.number(engine::settings::max_failed_tasks));
  // Each fault can cost a store call one try, and a long poll its whole wait.
  const std::int64_t polls =
      timeout / (knobs.duration(engine::settings::heartbeat) + engine::kReplyPatience);
  const std::string store(sim::kStoreRole);
  return {
      .victims = {{kWorkerRole, 95, {kCoordinatorRole, kCoordinatorRole, kCoordinatorRole, store}},
                  {kCoordinatorRole, 25, {kClientRole, kClientRole, kWorkerRole, store}},
                  {kJanitorRole, 25}},
      .longest_timeout = std::max<sim::Duration>(timeout, sim::StoreClient::kLongestPatience),
      .tolerance = {
          .role = kWorkerRole,
          .cut_from = kCoordinatorRole,
          .hosts_lost = fragment_->recoverable
                            ? std::min(losses, static_cast<std::int64_t>(workers_) - 1)
                            : 0,
          .call_faults_per_scope = std::min(knobs.number(sim::store_knobs::tries), polls) - 1}};
}

sim::Outcome QueryWorkload::perform(faults::Trial& trial) const {
  sim::World& world = trial.world();
  const sim::StoreAddress store = sim::add_store(world, store_, files_);
  const sim::StoreAddress filesystem =
      store_ == sim::StoreKind::hdfs ? store : sim::add_store(world, sim::StoreKind::hdfs);
  auto job = std::make_shared<engine::JobSpec>(
      engine::JobSpec{fragment_, {kJob, obligation_.directory, store, filesystem, committer_}, {}});
  for (std::size_t i = 0; i < workers_; ++i) {
    const sim::Host& worker =
        world.add_host({fmt::format("worker-{}", i), kWorkerRole, engine::boot_worker});
    job->workers.push_back({worker.id(), worker.name()});
  }
  sim::Host& user = world.add_host({kClientRole, kClientRole});
  const auto client = std::make_shared<engine::JobClient>(user.process(), job, launcher_in(world));
  trial.executor().on_cancel([client] { client->cancel(); });

  const auto janitor = [job](sim::Process& process) {
    engine::run_janitor(process, job->target, true);
  };
  if (world.knobs().is_on(engine::knobs::early_janitor)) {
    world.add_host({"patrol", kJanitorRole,
                    [job](sim::Process& process) { engine::patrol(process, job->target); }});
  }
  bool succeeded = false;
  trial.play(user, [client, janitor, &succeeded](sim::Process& process) {
    succeeded = client->run() == model::JobEnded::Ending::succeeded;
    const sim::InScope scope(process, "early janitor");
    if (process.knobs().is_on(engine::knobs::early_janitor)) janitor(process);
  });
  trial.drain();
  trial.epilogue(user, "janitor", janitor);

  sim::Outcome outcome = trial.conclude();
  ++(succeeded ? outcome.jobs_succeeded : outcome.jobs_failed);
  judge(trial, store.host, outcome);
  return outcome;
}

void QueryWorkload::judge(faults::Trial& trial, sim::HostId store, sim::Outcome& outcome) const {
  const faults::Case& chosen = trial.chosen();
  const bool none_struck = trial.executor().unreached().size() == trial.executor().plan().size();
  const properties::Circumstances circumstances{
      store, chosen.knobs.size(engine::settings::concurrent_lifespans),
      faults::demands_success(chosen.profile) || none_struck, !trial.is_stuck()};
  const bool keep_table = trial.world().recorder().recording() == sim::Recording::full;
  const auto table =
      properties::judge_run(obligation_, circumstances, checked_, outcome, keep_table);
  if (!table) return;
  sim::Artifact& csv = outcome.artifacts.emplace_back();
  csv.file_name = dump_name();
  if (*table) {
    csv.content = model::write_csv(obligation_.schema, **table);
  } else {
    csv.error = table->error();
  }
}

// However large the tables, a shrunk limit is crossed some tens of times and not millions.
std::int64_t QueryWorkload::floor_of(const sim::Knob& knob) const {
  const std::size_t output_rows = obligation_.answer ? obligation_.answer->size() : input_rows_;
  std::size_t floor = 0;
  if (&knob == &engine::knobs::page_rows) floor = input_rows_ / 100;
  if (&knob == &engine::knobs::file_rows) floor = output_rows / 30;
  if (&knob == &sim::store_knobs::part_size) floor = output_rows * obligation_.schema.size() / 5;
  if (&knob == &sim::store_knobs::read_size) floor = input_bytes_ / 40;
  if (&knob == &sim::store_knobs::list_page) floor = files_.size() / 20;
  return std::max(knob.least, static_cast<std::int64_t>(floor));
}

}  // namespace revenant::scenarios
