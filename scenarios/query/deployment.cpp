#include "scenarios/query/deployment.h"

#include <fmt/core.h>

#include "engine/coordinator/coordinator.h"
#include "engine/coordinator/janitor.h"
#include "engine/coordinator/job_client.h"
#include "engine/worker/worker.h"

namespace revenant::scenarios {
namespace {

engine::JobClient::Launcher launcher_in(sim::World& world) {
  return [&world](model::JobId job, model::JobAttempt attempt) {
    std::string name = fmt::format("coordinator-{}", number(attempt));
    if (number(job) > 1) name = fmt::format("job{}-{}", number(job), name);
    return world.add_host({std::move(name), kCoordinatorRole, engine::boot_coordinator}).id();
  };
}

std::vector<engine::SharedJob> add_cluster(sim::World& world, const Deployment& deployment) {
  const sim::StoreAddress store = sim::add_store(world, deployment.store, deployment.files);
  const sim::StoreAddress filesystem =
      store.kind == sim::StoreKind::hdfs ? store : sim::add_store(world, sim::StoreKind::hdfs);
  std::vector<engine::WorkerAddress> workers;
  for (std::size_t i = 0; i < deployment.workers; ++i) {
    const sim::Host& worker =
        world.add_host({fmt::format("worker-{}", i), kWorkerRole, engine::boot_worker});
    workers.push_back({worker.id(), worker.name()});
  }
  std::vector<engine::SharedJob> jobs;
  for (const auto& plan : deployment.plans)
    jobs.push_back(
        std::make_shared<engine::JobSpec>(plan, store, filesystem, deployment.committer, workers));
  return jobs;
}

}  // namespace

Performance deploy_and_run(faults::Trial& trial, const Deployment& deployment) {
  sim::World& world = trial.world();
  const std::vector<engine::SharedJob> jobs = add_cluster(world, deployment);
  sim::Host& user = world.add_host({kClientRole, kClientRole});
  const auto client = std::make_shared<engine::JobClient>(user.process(), launcher_in(world));
  trial.executor().on_cancel([client] { client->cancel(); });
  if (world.knobs().is_on(engine::knobs::early_janitor))
    world.add_host(
        {"patrol", kJanitorRole, [jobs](sim::Process& process) { engine::patrol(process, jobs); }});

  // The fibers of a run that got stuck outlive this call.
  const auto performance =
      std::make_shared<Performance>(Performance{jobs.front()->target().store.host});
  trial.play(user, [client, jobs, performance](sim::Process& process) {
    for (const engine::SharedJob& job : jobs) {
      if (performance->jobs_succeeded < performance->jobs_begun) return;
      ++performance->jobs_begun;
      if (client->run(job) == model::JobEnded::Ending::succeeded) ++performance->jobs_succeeded;
      const sim::InScope scope(process, "early janitor");
      if (process.knobs().is_on(engine::knobs::early_janitor))
        engine::run_janitor(process, *job, true);
    }
  });
  trial.drain();
  trial.epilogue(user, "janitor", [jobs, performance](sim::Process& process) {
    for (const engine::SharedJob& job : std::span(jobs).first(performance->jobs_begun))
      engine::run_janitor(process, *job, true);
  });
  return *performance;
}

}  // namespace revenant::scenarios
