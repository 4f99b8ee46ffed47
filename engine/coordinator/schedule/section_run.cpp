#include "engine/coordinator/schedule/section_run.h"

#include <algorithm>

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/coordinator/commit/table_finish.h"
#include "engine/messages/announce.h"

namespace revenant::engine {

SectionRun::SectionRun(sim::Process& process, JobState& job, const Section& section,
                       WorkerPool& workers, PlacementPolicy& placement)
    : process_(process),
      job_(job),
      section_(section),
      workers_(workers),
      scope_(stage_scope(job.scope, section.id())) {
  Stage::Owner& owner = *this;
  for (const model::StageId id : section.stages)
    stages_.try_emplace(id, process, job, job.plan()[id], placement, owner);
  workers.add_listener(*this);
  announce_step(model::SectionFact::Step::started);
  start_tasks();
}

std::optional<model::Statistics> SectionRun::run(JobCommitter& committer) {
  committer_ = &committer;
  TableFinish finish(process_, job_, committer, writer().fragment().units);
  while (const SharedPage page = job_.exchanges.at(section_.id()).next()) {
    if (const auto added = finish.add(*page); !added) job_.fail(added.error().message);
  }
  stopped_ = true;
  changed_.notify();
  for (auto& entry : stages_) entry.second.stop();
  aborts_.join();
  if (job_.failure) return std::nullopt;
  auto statistics = finish.finish(unaborted_);
  if (statistics) return std::move(*statistics);
  job_.fail(statistics.error().message);
  return std::nullopt;
}

void SectionRun::on_task_created(const RemoteTask& task) {
  const SourceAddress source{task.handle(), task.node().host};
  if (const Stream* stream = job_.plan()[source.task.id.stage].stream())
    return stages_.at(stream->consumer).add_source(source);
  tell_table_finish(fmt::format("add task {}", number(source.task.id.task)), AddSource{source},
                    process_.knobs().duration(knobs::add_source_pause));
}

void SectionRun::on_task_lost(const RemoteTask& task, const Failure& failure) {
  if (is_over()) return on_task_dropped(task);
  if (!failure.worth_retrying) return job_.fail(failure.message);
  const std::string loss = fmt::format("{} is lost ({})", task.node().name, failure.message);
  if (writer().fragment().recoverable || section_.restartable)
    return workers_.lose(task.node(), loss);
  const Fragment& fragment = job_.plan()[task.handle().id.stage];
  job_.fail(fmt::format("{}, and stage {} is not recoverable: {}", loss, number(fragment.id),
                        fragment.recoverable.why));
}

void SectionRun::on_task_dropped(const RemoteTask& task) {
  const model::TaskId id = task.handle().id;
  if (id.stage == section_.id() && !process_.has(bugs::source_never_removed))
    tell_table_finish(fmt::format("remove task {}", number(id.task)), RemoveSource{id});
}

void SectionRun::on_attempt_given_up(const model::AttemptId& attempt) {
  CommitArbiter& arbiter = job_.arbiter;
  if (!writer().fragment().units.contains(attempt.unit) || arbiter.is_accepted(attempt)) return;
  const CommitterChoice& committer = job_.spec->target(section_.id()).committer;
  if (!needs_permission(committer.policy)) return unaborted_.push_back(attempt);
  if (arbiter.give_up(attempt)) {
    process_.hit(probes::holder_lost);
    if (committer.fails_fast)
      job_.fail(fmt::format("attempt {} was lost in its commit, and policy.fail_fast is on",
                            to_string(attempt)));
  }
  if (committer.policy != CommitPolicy::mapreduce) return;
  arbiter.begin_abort(attempt.unit);
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  aborts_.spawn("abort " + to_string(attempt), [this, attempt] {
    committer_->abort_task(attempt);
    job_.arbiter.end_abort(attempt.unit);
  });
}

void SectionRun::on_stage_done(const Stage& stage) {
  if (&stage == &writer())
    tell_table_finish("no more tasks",
                      NoMoreSources{job_.id(), section_.id(), stage.tasks_started()});
}

void SectionRun::on_node_lost(sim::HostId node) {
  if (stopped_ || job_.failure) return;
  if (is_over() || writer().fragment().recoverable) {
    for (auto& entry : stages_) entry.second.drop_tasks_on(node);
    return writer().schedule();
  }
  if (std::ranges::none_of(
          stages_, [&](const auto& entry) { return entry.second.has_unfinished_task_on(node); }))
    return;
  process_.hit(probes::section_restarted);
  announce_step(model::SectionFact::Step::restarted);
  for (auto& entry : stages_) entry.second.drop_all_tasks();
  start_tasks();
}

void SectionRun::on_node_joined(const Node& node) {
  if (is_over()) return;
  if (!wiring_) return start_tasks();
  // One that was part of the same news may have made the section start, on this one too.
  if (!writer().fragment().recoverable || writer().has_unfinished_task_on(node.host)) return;
  for (std::size_t worker = 0; worker < node.workers; ++worker)
    writer().start_task(node, {}, wiring_);
  writer().schedule();
}

void SectionRun::on_node_leaving(sim::HostId node) {
  if (is_over()) return;
  for (auto& entry : stages_) {
    entry.second.spare_tasks_on(node);
    entry.second.schedule();
  }
}

// All stages start at once, since a producer with a full buffer waits for every consumer.
void SectionRun::start_tasks() {
  wiring_ = nullptr;
  const std::vector<const Node*> usable = workers_.usable();
  if (usable.empty()) return;
  auto wiring = std::make_shared<Wiring>();
  for (const auto& [id, stage] : stages_) {
    const Fragment& fragment = stage.fragment();
    std::size_t tasks = fragment.tasks;
    if (fragment.dynamic)
      tasks = fragment.on_every_worker ? usable.size() : std::min(tasks, usable.size());
    for (std::uint32_t i = 0; i < tasks; ++i)
      (*wiring)[id].push_back(stage.has_work_for(Partition{i}));
  }
  wiring_ = std::move(wiring);
  for (auto& [id, stage] : stages_) {
    const std::vector<bool>& has_task = wiring_->at(id);
    for (std::uint32_t i = 0; i < has_task.size(); ++i) {
      const bool is_put_off = process_.has(bugs::lazy_probe_tasks) && i > 0 &&
                              &stage == &writer() && stage.fragment().grouped &&
                              stage.fragment().dynamic && !stage.fragment().producers.empty();
      if (has_task[i] && !is_put_off)
        stage.start_task(*usable[(i + number(id)) % usable.size()], Partition{i}, wiring_);
    }
    stage.schedule();
  }
}

void SectionRun::announce_step(model::SectionFact::Step step) {
  if (job_.plan().has_temporary_tables())
    announce(process_, model::SectionFact{step, job_.id(), section_.id(), job_.attempt});
}

template <class Message>
void SectionRun::tell_table_finish(const std::string& label, Message message, sim::Duration after) {
  const sim::InScope scope(process_, scope_, sim::InScope::From::root);
  fibers_.spawn(label, [this, message, after] {
    process_.wait_for(changed_, after, "its turn to tell the consumer",
                      [this] { return stopped_; });
    while (!stopped_ && !process_.call(process_.host(), message, kReplyTimeout)) {
    }
  });
}

}  // namespace revenant::engine
