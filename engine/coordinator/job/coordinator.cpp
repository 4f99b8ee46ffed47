#include "engine/coordinator/job/coordinator.h"

#include <map>

#include "engine/config/probes.h"
#include "engine/coordinator/job/job_steps.h"
#include "engine/messages/announce.h"
#include "engine/messages/job_messages.h"

namespace revenant::engine {
namespace {

class Coordinator : sim::Pinned {
 public:
  explicit Coordinator(sim::Process& process) : process_(process), instance_(introduce(process)) {
    process.serve<SubmitJob>([this](const SubmitJob& request) { return submit(request); });
    process.serve<PollJob>([this](const PollJob& request) { return poll(request.job); });
    process.serve<CancelJob>([this](const CancelJob& request) {
      return with_job(request.job,
                      [](JobState& job) { job.fail("the job was cancelled by its user"); });
    });
    process.serve<SetMembers>([this](const SetMembers& request) {
      return with_job(request.job, [&](JobState& job) {
        if (request.members->epoch <= job.members->epoch) return;
        job.members = request.members;
        if (job.on_new_members) job.on_new_members();
      });
    });
    process.serve<AskToCommit>(
        [this](const AskToCommit& request) { return decide(request.attempt); });
    process.serve<AddSource>([this](const AddSource& request) {
      const model::TaskId& id = request.source.task.id;
      return with_job(
          id.job, [&](JobState& job) { job.exchanges.at(id.stage).add_source(request.source); });
    });
    process.serve<RemoveSource>([this](const RemoveSource& request) {
      return with_job(request.id.job, [&](JobState& job) {
        job.exchanges.at(request.id.stage).remove_source(request.id);
      });
    });
    process.serve<NoMoreSources>([this](const NoMoreSources& request) {
      return with_job(request.job, [&](JobState& job) {
        job.exchanges.at(request.section).no_more_sources(request.total);
      });
    });
  }

 private:
  sim::Result<sim::Done> submit(const SubmitJob& request) {
    if (request.instance != instance_) return sim::fail(sim::Error::not_found);
    const auto [entry, is_new] = jobs_.try_emplace(
        request.job->id(), process_, request.job, request.attempt, request.client, request.members);
    JobState& job = entry->second;
    if (is_new) process_.spawn("execution", [this, &job] { execute_job(process_, job); });
    return sim::Done{};
  }

  sim::Result<PollJob::Reply> poll(model::JobId id) {
    const auto found = jobs_.find(id);
    if (found == jobs_.end()) return sim::fail(sim::Error::not_found);
    JobState& job = found->second;
    process_.wait_for(job.changed, process_.knobs().duration(settings::heartbeat), "the job's end",
                      [&] { return job.ending.has_value(); });
    return job.ending;
  }

  sim::Result<Permission> decide(const model::AttemptId& attempt) {
    const auto found = jobs_.find(attempt.job);
    if (found == jobs_.end()) return sim::fail(sim::Error::not_found);
    JobState& job = found->second;
    if (job.committer().policy == CommitPolicy::mapreduce && !job.failure &&
        !job.heartbeat_lease.is_recent()) {
      if (!job.heartbeat_lease.is_replaced()) return Permission::not_yet;
      job.fail("its coordinator has been replaced");
    }
    const Permission answer =
        job.failure ? Permission::refused : job.arbiter.decide(attempt, process_.knobs());
    if (answer == Permission::not_yet) return answer;
    if (answer == Permission::refused) process_.hit(probes::commit_refused);
    announce(process_,
             model::AttemptFact{answer == Permission::granted ? model::AttemptStep::permitted
                                                              : model::AttemptStep::refused,
                                attempt,
                                {}});
    return answer;
  }

  template <class Action>
  sim::Result<sim::Done> with_job(model::JobId id, const Action& action) {
    const auto found = jobs_.find(id);
    if (found == jobs_.end()) return sim::fail(sim::Error::not_found);
    action(found->second);
    return sim::Done{};
  }

  sim::Process& process_;
  InstanceId instance_;
  std::map<model::JobId, JobState> jobs_;
};

}  // namespace

void boot_coordinator(sim::Process& process) { process.make<Coordinator>(process); }

}  // namespace revenant::engine
