#include "scenarios/query/run/query_fault_surface.h"

#include <algorithm>

#include "engine/messages/exchange_messages.h"
#include "engine/messages/liveness.h"
#include "scenarios/query/run/deployment.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/core/store_client.h"

namespace revenant::scenarios {
namespace {

std::int64_t bearable_losses(const engine::JobPlan& plan, std::size_t nodes,
                             const sim::KnobValues& knobs) {
  return std::min(plan.survivable_losses(nodes, knobs), static_cast<std::int64_t>(nodes) - 1);
}

}  // namespace

QueryFaultSurface::QueryFaultSurface(const QueryScenario& scenario)
    : first_plan_(scenario.jobs.front().plan),
      fewest_nodes_(scenario.fewest_nodes),
      fails_fast_(scenario.committer.fails_fast),
      has_program_(scenario.program != nullptr),
      uses_hdfs_(scenario.store == sim::StoreKind::hdfs ||
                 capabilities(scenario.store).is_eventually_consistent ||
                 scenario.committer.policy != engine::CommitPolicy::presto ||
                 scenario.committer.type->traits.uses_local_disk) {
  // A lost worker may stay lost, so every job beside or after one must be able to do without it
  // too.
  std::optional<std::size_t> last_fragile_step;
  for (const Job& job : scenario.jobs) {
    has_streams_ = has_streams_ || job.plan->has_streams();
    if (!survives_a_loss(*job.plan)) last_fragile_step = job.step;
  }
  for (const Job& job : scenario.jobs) {
    if (job.step > last_fragile_step)
      jobs_that_outlive_a_loss_.push_back(engine::job_scope(job.plan->job));
  }
  for (const auto& entry : scenario.events_by_step) {
    for (const NodeChange& change : entry.second.changes) {
      if (change.kind == NodeChange::Kind::preempt && change.after)
        preempted_in_jobs_ += std::ssize(change.nodes);
    }
  }
}

faults::FaultSurface QueryFaultSurface::under(const sim::KnobValues& knobs) const {
  const sim::Duration timeout = knobs.duration(engine::settings::failure_timeout);
  const sim::Knob& heartbeat = engine::settings::heartbeat;
  // Each fault can cost a store call one try, and a long poll its whole wait.
  const std::int64_t polls = timeout / (knobs.duration(heartbeat) + engine::kReplyTimeout);
  const std::int64_t losses =
      jobs_that_outlive_a_loss_.empty()
          ? 0
          : bearable_losses(*first_plan_, fewest_nodes_, knobs) - preempted_in_jobs_;
  const std::string store(sim::kStoreRole);
  faults::FaultSurface fault_surface{
      .victims = {{kWorkerRole, 95, {kCoordinatorRole, kCoordinatorRole, kCoordinatorRole, store}},
                  {kCoordinatorRole, 25, {kClientRole, kClientRole, kWorkerRole, store}},
                  {kJanitorRole, 25}},
      .longest_timeout = std::max<sim::Duration>(timeout, sim::StoreClient::kLongestTimeout),
      .tolerance = {.role = kWorkerRole,
                    .cut_from = kCoordinatorRole,
                    .hosts_lost = std::max<std::int64_t>(0, losses),
                    .losses_only_in = jobs_that_outlive_a_loss_,
                    .call_faults_per_scope =
                        std::min(knobs.number(sim::store_knobs::tries), polls) - 1},
      .commit_messages = {std::string(engine::GetPages::kOperation.name)},
      .retried_scopes = {"attempt", "coordinator"},
      .store_tries = knobs.number(sim::store_knobs::tries),
      .message_tries = timeout / engine::kReplyTimeout + 1};
  fault_surface.other_timing.set(heartbeat, std::max(heartbeat.least, knobs.number(heartbeat) / 7));
  if (uses_hdfs_) fault_surface.store_timeout = capabilities(sim::StoreKind::hdfs).call_timeout;
  if (has_program_) fault_surface.longest_sleep = std::chrono::hours(1);
  if (has_streams_) fault_surface.victims.front().talks_to.emplace_back(kWorkerRole);
  return fault_surface;
}

bool QueryFaultSurface::survives(const engine::JobPlan& plan, const Submissions::NodeLosses& met,
                                 const sim::KnobValues& knobs) const {
  return survives_a_loss(plan) &&
         std::cmp_less_equal(met.preempted, bearable_losses(plan, met.nodes, knobs));
}

}  // namespace revenant::scenarios
