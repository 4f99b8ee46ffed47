#include "scenarios/query/run/user.h"

#include "engine/config/knobs.h"
#include "engine/coordinator/commit/janitor.h"
#include "scenarios/query/run/timetable.h"
#include "sim/cluster/fiber_group.h"
#include "sim/cluster/provenance.h"
#include "sim/storage/core/file_store.h"

namespace revenant::scenarios {

User::User(sim::Process& process, Means means)
    : process_(process), means_(std::move(means)), client_(process, means_.launch) {
  if (means_.script.is_elastic)
    means_.clusters.announce_as(process.host(), [this] { client_.notice_members(); });
}

void User::run_jobs() {
  Timetable timetable(process_, means_.clusters, submissions_.node_changes);
  sim::FiberGroup beside(process_);
  for (const Step& step : means_.script.steps) {
    if (gives_up_) return;
    for (const Damage& damage : step.interlude.damages) inflict(damage);
    for (const ClusterId cluster : std::exchange(troubled_, {})) check_health(cluster);
    timetable.begin(step.interlude.changes);
    means_.clusters.switch_off_leavers();
    if (is_in_first_step_) {
      beside.spawn("second job", [this] {
        process_.wait(changed_, "a second job", [this] { return !can_add_job(); });
        if (submissions_.has_second_job) run(means_.script.second_job.value());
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
      means_.on_progress();
    }
  }
}

void User::tidy_up() {
  for (const auto& entry : begun_) {
    engine::run_janitor(process_, *entry.second, true);
    means_.on_progress();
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
  const sim::WorkingFor stamp(process_, sim::Stamp{model::Author{Damage::kCulprit}.pack()});
  const auto store = sim::FileStore::connect(process_, means_.store);
  while (
      !(damage.content ? store->write(damage.path, *damage.content) : store->remove({damage.path})))
    process_.sleep(std::chrono::seconds(1));
}

void User::check_health(ClusterId cluster) {
  Clusters& clusters = means_.clusters;
  const sim::InScope scope(process_, "health check");
  sim::FiberGroup fibers(process_);
  for (const engine::Node& node : clusters.on_the_books(cluster)) {
    fibers.spawn(node.name, [&, node] {
      clusters.note_health(
          cluster, node,
          process_.call(node.host, engine::Hello{}, engine::kReplyPatience).has_value());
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
  Clusters& clusters = means_.clusters;
  const engine::SharedMembers& members = clusters.members(order.cluster);
  const model::JobId id = order.plan->job;
  clusters.work_on(order.cluster);
  if (means_.script.is_elastic)
    process_.announce(model::JobSubmitted{id, members->epoch},
                      sim::mix(number(id), number(members->epoch)));
  const std::size_t nodes = members->nodes.size();
  const std::size_t before = clusters.preempted(order.cluster);
  const sim::LocalTime deadline =
      process_.now() + process_.knobs().duration(engine::settings::failure_timeout);
  const model::JobEnded::Ending ending =
      client_.run(begun_[id] = means_.spec_of(order.plan), members);
  means_.on_progress();
  if (means_.script.is_elastic &&
      (ending != model::JobEnded::Ending::succeeded || process_.now() >= deadline))
    troubled_.insert(order.cluster);
  if (const std::size_t lost = clusters.preempted(order.cluster) - before; lost > 0 || nodes == 0)
    submissions_.shrunk[id] = {nodes, lost};
  return ending;
}

}  // namespace revenant::scenarios
