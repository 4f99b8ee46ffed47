#include "scenarios/query/run/deployment.h"

#include <fmt/format.h>

#include "engine/config/knobs.h"
#include "engine/coordinator/commit/janitor.h"
#include "engine/coordinator/job/coordinator.h"
#include "model/table/reader_rule.h"

namespace revenant::scenarios {
namespace {

engine::JobClient::Launcher launcher_in(sim::World& world) {
  return [&world](model::JobId job, model::JobAttempt attempt) {
    std::string name = fmt::format("coordinator-{}", number(attempt));
    if (number(job) > 1) name = fmt::format("job{}-{}", number(job), name);
    return add_machine(world, {std::move(name), kCoordinatorRole, engine::boot_coordinator}).id();
  };
}

/// The tables' store, and the cluster's HDFS. That holds the records if the first cannot.
std::pair<sim::StoreAddress, sim::StoreAddress> add_stores(sim::World& world,
                                                           const Deployment& deployment) {
  std::vector<sim::StoredFile> data;
  std::vector<sim::StoredFile> records;
  std::span<const sim::StoredFile> files = deployment.files;
  if (capabilities(deployment.store).is_eventually_consistent) {
    for (const sim::StoredFile& file : files)
      (model::is_in_record_folder(file.path) ? records : data).push_back(file);
    files = data;
  }
  const sim::StoreAddress store = sim::add_store(world, deployment.store, files);
  return {store, store.kind == sim::StoreKind::hdfs
                     ? store
                     : sim::add_store(world, sim::StoreKind::hdfs, records)};
}

std::vector<engine::SharedJob> jobs_of(const User::Dependencies& dependencies) {
  std::vector<engine::SharedJob> jobs;
  for (const Step& step : dependencies.script.steps) {
    for (const Order& order : step.orders) jobs.push_back(dependencies.spec_of(order.plan));
  }
  return jobs;
}

std::set<std::string> tables_inserted_into(const Script& script) {
  std::set<std::string> directories;
  for (const Step& step : script.steps) {
    for (const Order& order : step.orders) {
      const engine::Write& write = *(*order.plan)[{}].write();
      if (!write.is_new) directories.insert(write.table->directory);
    }
  }
  return directories;
}

}  // namespace

DeployedRun deploy_and_run(faults::Trial& trial, const Deployment& deployment) {
  sim::World& world = trial.world();
  const auto stores = add_stores(world, deployment);
  const auto clusters = std::make_shared<Clusters>(world, deployment.script.nodes);
  const auto spec_of = [stores, &committer = deployment.committer,
                        changing =
                            tables_inserted_into(deployment.script)](const SharedPlan& plan) {
    return std::make_shared<engine::JobSpec>(plan, stores.first, stores.second, committer,
                                             changing);
  };
  const User::Dependencies dependencies{deployment.script,
                                        *clusters,
                                        launcher_in(world),
                                        spec_of,
                                        [&trial] { trial.reset_deadline(); },
                                        stores.first};
  sim::Host& host = add_machine(world, {kClientRole, kClientRole});
  // The fibers of a run that got stuck outlive this call.
  host.keep(clusters);
  User& user = host.process().make<User>(host.process(), dependencies);
  trial.executor().on_cancel([&user] { user.cancel(); });
  if (deployment.script.second_job)
    trial.executor().on_second_job([&user] { return user.can_add_job(); },
                                   [&user] { user.add_second_job(); });
  if (deployment.script.is_elastic) trial.executor().let_change(*clusters);
  if (world.knobs().is_on(engine::knobs::early_janitor))
    add_machine(world,
                {"patrol", kJanitorRole, [jobs = jobs_of(dependencies)](sim::Process& process) {
                   engine::patrol(process, jobs);
                 }});

  trial.play(host, [&user](sim::Process& /*process*/) { user.run_jobs(); });
  trial.drain();
  trial.epilogue(host, "janitor", [&user](sim::Process& /*process*/) { user.tidy_up(); });
  return {stores.first.host, stores.second.host, user.submissions()};
}

}  // namespace revenant::scenarios
