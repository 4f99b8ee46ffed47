#include "scenarios/query/run/user.h"

#include "engine/config/knobs.h"
#include "engine/coordinator/commit/janitor.h"
#include "scenarios/query/run/timetable.h"
#include "sim/cluster/fiber_group.h"
#include "sim/cluster/provenance.h"
#include "sim/storage/core/file_store.h"

namespace revenant::scenarios {

User::User(sim::Process& process, Dependencies dependencies)
    : process_(process),
      dependencies_(std::move(dependencies)),
      client_(process, dependencies_.launch) {
  if (dependencies_.script.is_elastic)
    dependencies_.clusters.announce_as(process.host(), [this] { client_.notice_members(); });
}

void User::run_jobs() {
  Timetable timetable(process_, dependencies_.clusters, submissions_.node_changes);
  sim::FiberGroup beside(process_);
  for (const Step& step : dependencies_.script.steps) {
    if (gives_up_) return;
    for (const Damage& damage : step.step_events.damages) inflict(damage);
    for (const ClusterId cluster : std::exchange(troubled_, {})) check_health(cluster);
    timetable.begin(step.step_events.changes);
    dependencies_.clusters.switch_off_leavers();
    if (is_in_first_step_) {
      beside.spawn("second job", [this] {
        process_.wait(changed_, "a second job", [this] { return !can_add_job(); });
        if (submissions_.has_second_job) run(dependencies_.script.second_job.value());
      });
    }
    run_step(step);
    is_in_first_step_ = false;
    changed_.notify();
    beside.join();
    if (!process_.knobs().is_on(engine::knobs::early_janitor)) continue;
    const sim::InScope scope(process_, "early janitor");
    for (const Order& order : step.orders) {
      engine::run_janitor(process_, *begun_.at(order.plan->job),
                          !in_doubt_.contains(order.plan->job));
      dependencies_.on_progress();
    }
  }
}

void User::tidy_up() {
  for (const auto& entry : begun_) {
    engine::run_janitor(process_, *entry.second, true);
    dependencies_.on_progress();
  }
}

void User::cancel() {
  has_cancelled_ = true;
  client_.cancel();
}

void User::add_second_job() {
  submissions_.has_second_job = true;
  changed_.notify();
}

void User::inflict(const Damage& damage) {
  const sim::InScope scope(process_, "damage");
  const sim::WorkingFor stamp(process_, sim::Stamp{model::Author{Damage::kAuthor}.pack()});
  const auto store = sim::FileStore::connect(process_, dependencies_.store);
  while (
      !(damage.content ? store->write(damage.path, *damage.content) : store->remove({damage.path})))
    process_.sleep(std::chrono::seconds(1));
}

void User::check_health(ClusterId cluster) {
  Clusters& clusters = dependencies_.clusters;
  const sim::InScope scope(process_, "health check");
  sim::FiberGroup fibers(process_);
  for (const engine::Node& node : clusters.known_nodes(cluster)) {
    fibers.spawn(node.name, [&, node] {
      clusters.note_health(
          cluster, node,
          process_.call(node.host, engine::Hello{}, engine::kReplyTimeout).has_value());
    });
  }
  fibers.join();
  if (clusters.has_suspended(cluster)) troubled_.insert(cluster);
}

void User::run_step(const Step& step) {
  using Ending = model::JobEnded::Ending;
  sim::FiberGroup fibers(process_);
  for (const Order& order : step.orders) {
    ++submissions_.begun;
    fibers.spawn(engine::job_scope(order.plan->job), [this, &order] {
      const Ending ending = run(order);
      if (ending == Ending::succeeded)
        ++submissions_.succeeded;
      else if (order.is_needed || has_cancelled_)
        gives_up_ = true;
      if (ending == Ending::in_doubt) in_doubt_.insert(order.plan->job);
    });
  }
  fibers.join();
}

model::JobEnded::Ending User::run(const Order& order) {
  Clusters& clusters = dependencies_.clusters;
  const engine::SharedMembers& members = clusters.members(order.cluster);
  const model::JobId id = order.plan->job;
  clusters.work_on(order.cluster);
  if (dependencies_.script.is_elastic)
    process_.announce(model::JobSubmitted{id, members->epoch},
                      sim::mix(number(id), number(members->epoch)));
  const std::size_t nodes = members->nodes.size();
  const std::size_t before = clusters.preempted(order.cluster);
  const sim::LocalTime deadline =
      process_.now() + process_.knobs().duration(engine::settings::failure_timeout);
  const model::JobEnded::Ending ending =
      client_.run(begun_[id] = dependencies_.spec_of(order.plan), members);
  dependencies_.on_progress();
  if (dependencies_.script.is_elastic &&
      (ending != model::JobEnded::Ending::succeeded || process_.now() >= deadline))
    troubled_.insert(order.cluster);
  if (const std::size_t lost = clusters.preempted(order.cluster) - before; lost > 0 || nodes == 0)
    submissions_.node_losses[id] = {nodes, lost};
  return ending;
}

}  // namespace revenant::scenarios
