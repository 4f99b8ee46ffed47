#include "engine/coordinator/schedule/stage.h"

#include <algorithm>

#include "engine/config/bugs/scheduling.h"
#include "engine/config/cache_knobs.h"
#include "engine/config/probes.h"
#include "engine/coordinator/schedule/split_discovery.h"
#include "engine/messages/announce.h"

namespace revenant::engine {

Stage::Stage(sim::Process& process, JobState& job, const Fragment& fragment,
             PlacementPolicy& placement, Owner& owner)
    : process_(process),
      job_(job),
      fragment_(fragment),
      owner_(owner),
      scope_(stage_scope(job.scope, fragment.id)),
      splits_(fragment.scans.size(), SplitSource(fragment.units.count)),
      scheduler_(fragment.units.count,
                 process.has(bugs::ignores_lifespan_cap)
                     ? 0
                     : process.knobs().size(settings::concurrent_lifespans),
                 placement, fragment.dynamic ? 0 : fragment.tasks) {
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  for (std::size_t scan = 0; scan < splits_.size(); ++scan)
    fibers_.spawn(scan == 0 ? "discovery" : fmt::format("discovery {}", scan + 1),
                  [this, scan] { discover(scan); });
  for (std::uint32_t index = 0; index < fragment.units.count; ++index) {
    if (job.arbiter.has_accepted(fragment.units.at(index))) scheduler_.skip(model::Unit{index});
  }
  if (fragment.follows)
    scheduler_.prefer_owners(*fragment.follows, process.knobs().is_on(cache_knobs::steal));
  if (!fragment.recoverable || !process.knobs().is_on(policy_knobs::speculation)) return;
  stragglers_.emplace(fragment.units.count - job.arbiter.accepted_among(fragment.units));
  fibers_.spawn("speculation", [this] { speculate(); });
}

void Stage::start_task(const Node& node, Partition partition, const SharedWiring& wiring) {
  const model::TaskId id{job_.id(), job_.attempt, fragment_.id,
                         static_cast<model::TaskNumber>(tasks_.size())};
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  Listener& listener = *this;
  tasks_.emplace_back(process_, CreateTask{id, job_.spec, partition, wiring, process_.host()}, node,
                      job_.members, listener);
  in_use_.insert(id.task);
  scheduler_.add_task(id.task, node.key, partition);
}

void Stage::drop_tasks_on(sim::HostId node) {
  for (const model::TaskNumber task : std::set(in_use_)) {
    const Node& lost = tasks_[number(task)].node();
    if (lost.host != node) continue;
    for (const Assignment& assignment : drop(task))
      count_failure(assignment, {lost.name + " is lost", true});
  }
}

void Stage::spare_tasks_on(sim::HostId node) {
  for (const model::TaskNumber task : in_use_) {
    if (tasks_[number(task)].node().host == node) scheduler_.mark_leaving(task);
  }
}

void Stage::drop_all_tasks() {
  while (!in_use_.empty()) drop(*in_use_.begin());
  if (fragment_.write() != nullptr) return;
  scheduler_.run_all_again();
  for (std::uint32_t unit = 0; unit < fragment_.units.count; ++unit) rewind(model::Unit{unit});
}

void Stage::schedule() {
  if (job_.failure && job_.plan().retries_every_task) return;
  while (const auto assignment = scheduler_.assign_next()) {
    if (assignment->attempt != model::AttemptNumber{0}) process_.hit(probes::lifespan_retried);
    if (assignment->is_stolen) process_.hit(cache_probes::stolen);
    start(*assignment);
  }
}

void Stage::add_source(const SourceAddress& source) {
  for (const model::TaskNumber task : in_use_) tasks_[number(task)].add_source(source);
}

void Stage::stop() {
  stopped_ = true;
  changed_.notify();
  for (RemoteTask& task : tasks_) job_.failure ? task.kill() : task.stop();
}

bool Stage::has_unfinished_task_on(sim::HostId node) const {
  return std::ranges::any_of(in_use_, [&](model::TaskNumber task) {
    return tasks_[number(task)].node().host == node && !tasks_[number(task)].is_finished();
  });
}

// An attempt that was refused completes its unit only if another has been accepted.
void Stage::on_completed(RemoteTask& task, const Completion& completion) {
  const model::AttemptId& attempt = completion.attempt;
  const Assignment assignment{task.handle().id.task,
                              model::Unit{fragment_.units.index_of(attempt.unit)}, attempt.attempt};
  if (const auto& failure = completion.failure) {
    announce(process_,
             model::TaskLost{task.handle().id, task.node().name, failure->message, attempt});
    scheduler_.withdraw(assignment);
    give_up(assignment);
    count_failure(assignment, *failure);
  } else if (completion.was_refused && !job_.arbiter.has_accepted(attempt.unit)) {
    scheduler_.withdraw(assignment);
    if (process_.has(bugs::refuses_second_ask))
      rewind(assignment.unit);
    else
      give_up(assignment);
  } else {
    scheduler_.complete(assignment);
    if (stragglers_) stragglers_->on_completion(assignment, process_.now());
    announce_step(model::AttemptStep::completed, assignment);
  }
  schedule();
  if (scheduler_.is_done()) finish();
}

// Whatever still runs is a twin that has lost, and nothing waits for it.
void Stage::finish() {
  while (!scheduler_.running().empty()) {
    process_.hit(probes::twin_outlived_stage);
    drop(scheduler_.running().begin()->second.task);
  }
  for (RemoteTask& each : tasks_) each.no_more_lifespans();
  owner_.on_stage_done(*this);
}

void Stage::on_lost(RemoteTask& task, const Failure& failure) {
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  if (failure.worth_retrying)
    announce(process_, model::TaskLost{task.handle().id, task.node().name, failure.message});
  task.kill();
  owner_.on_task_lost(task, failure);
}

void Stage::discover(std::size_t scan) {
  const auto is_over = [this] { return stopped_ || job_.failure; };
  const auto found = discover_splits(
      process_, job_, fragment_.scans[scan], fragment_.units.count, splits_[scan], [&] {
        for (const auto& entry : scheduler_.running()) send_splits(entry.second, scan);
        process_.wait_for(changed_, process_.knobs().duration(knobs::discovery_pause),
                          "more splits",
                          [&] { return !splits_[scan].is_discovering() || is_over(); });
        return !is_over();
      });
  if (!found) job_.fail(found.error().message);
}

// Twins would share a place in the splits, so there are none until all of those have been sent.
void Stage::speculate() {
  const sim::Duration least = process_.knobs().duration(policy_knobs::straggler_after);
  StragglerWatch& watch = stragglers_.value();
  while (!process_.wait_for(changed_, least, "a straggler",
                            [this] { return stopped_ || job_.failure; })) {
    if (std::ranges::any_of(splits_, std::mem_fn(&SplitSource::is_discovering))) continue;
    for (const Assignment& straggler : watch.stragglers(scheduler_, process_.now(), least)) {
      const auto twin = scheduler_.assign_twin(straggler);
      if (!twin) continue;
      process_.hit(probes::attempt_speculated);
      watch.on_twin(straggler, *twin);
      rewind(twin->unit);
      start(*twin);
      announce_step(model::AttemptStep::speculated, *twin);
    }
  }
}

void Stage::start(const Assignment& assignment) {
  announce_step(model::AttemptStep::assigned, assignment);
  if (stragglers_) stragglers_->on_start(assignment, process_.now());
  if (splits_.empty()) tasks_[number(assignment.task)].send({attempt_id(assignment)});
  for (std::size_t scan = 0; scan < splits_.size(); ++scan) send_splits(assignment, scan);
}

void Stage::send_splits(const Assignment& assignment, std::size_t scan) {
  const bool has_had_some = splits_[scan].has_given_any(assignment.unit);
  auto [splits, is_last] = splits_[scan].take(assignment.unit);
  if (splits.empty() && (!is_last || (!has_had_some && process_.has(bugs::no_end_without_splits))))
    return;
  if (is_last && has_had_some && process_.has(bugs::drop_split_remainder)) splits.clear();
  if (!is_last) process_.hit(probes::splits_before_discovery_ends);
  const model::TableInfo& table = *fragment_.scans[scan].table;
  tasks_[number(assignment.task)].send({attempt_id(assignment), fragment_.scans[scan].id,
                                        std::move(splits), is_last,
                                        table.relation ? job_.manifests.at(table.name) : nullptr});
}

std::vector<Assignment> Stage::drop(model::TaskNumber task) {
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  in_use_.erase(task);
  tasks_[number(task)].kill();
  owner_.on_task_dropped(tasks_[number(task)]);
  std::vector<Assignment> unfinished = scheduler_.remove_task(task);
  for (const Assignment& assignment : unfinished) give_up(assignment);
  return unfinished;
}

void Stage::count_failure(const Assignment& assignment, const Failure& failure) {
  if (!job_.plan().retries_every_task || scheduler_.is_complete(assignment.unit)) return;
  if (auto cause = failures_.add(attempt_id(assignment).unit, failure)) {
    process_.hit(probes::tries_used_up);
    job_.fail(std::move(*cause));
  }
}

void Stage::give_up(const Assignment& assignment) {
  const bool runs_again = scheduler_.is_waiting(assignment.unit);
  if (runs_again) rewind(assignment.unit);
  announce_step(runs_again ? model::AttemptStep::rewound : model::AttemptStep::given_up,
                assignment);
  owner_.on_attempt_given_up(attempt_id(assignment));
}

void Stage::rewind(model::Unit unit) {
  for (SplitSource& source : splits_) {
    if (source.is_discovering()) process_.hit(probes::rewind_during_discovery);
    if (!source.is_discovering() || !process_.has(bugs::no_rewind_in_discovery))
      source.rewind(unit);
  }
}

void Stage::announce_step(model::AttemptStep step, const Assignment& assignment) {
  announce(process_, model::AttemptFact{step,
                                        attempt_id(assignment),
                                        {job_.id(), job_.attempt, fragment_.id, assignment.task}});
}

model::AttemptId Stage::attempt_id(const Assignment& assignment) const {
  return {job_.id(), job_.attempt, fragment_.units.at(number(assignment.unit)), assignment.attempt};
}

}  // namespace revenant::engine
