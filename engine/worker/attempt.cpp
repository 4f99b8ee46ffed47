#include "engine/worker/attempt.h"

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"
#include "engine/exchange/partitioned_output.h"
#include "engine/messages/announce.h"
#include "engine/messages/commit_messages.h"
#include "engine/messages/liveness.h"
#include "engine/operators/table_writer.h"
#include "engine/worker/attempt_inputs.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {
namespace {

class Attempt {
 public:
  Attempt(TaskState& task, const model::AttemptId& id, SplitQueue& splits)
      : task_(task),
        process_(task.process),
        fragment_(task.fragment()),
        id_(id),
        inputs_(task, id, splits),
        context_{process_.knobs(), task.memory, id.unit == fragment_.units.first} {}

  Fallible<Completion> run() {
    const Stream* stream = fragment_.stream();
    if (stream == nullptr) return write_and_report();
    PartitionedOutput output(stream->exchange, fragment_.root.schema, task_.outputs,
                             context_.page_rows());
    return produce(output).map([&] { return Completion{id_}; });
  }

 private:
  Fallible<Completion> write_and_report() {
    CommitContext commit_context(process_, task_.job->target(fragment_.id));
    const auto committer = commit_context.target().committer.type->make_task(commit_context, id_);
    auto message = write(*committer).and_then([&] { return commit(*committer); });
    if (!message || !*message) {
      const sim::InScope scope(process_, "abort");
      committer->abort();
      return message.map([&](const auto& /*none*/) { return Completion{id_, true}; });
    }
    if (process_.takes(rare::linger)) process_.sleep(std::chrono::milliseconds(200));
    report({.attempt = id_, .commit = std::move(*message)});
    if (!process_.has(bugs::complete_before_ack) && !task_.outputs.front().await_delivery())
      return task_killed();
    return Completion{id_};
  }

  Fallible<> write(TaskCommitter& committer) {
    if (const auto ready = committer.set_up(); !ready)
      return store_failure("set up an attempt", ready.error());
    TableWriter writer(*fragment_.write()->table, committer, process_.knobs(),
                       [&](model::Statistics statistics, std::uint64_t hash) {
                         announce(process_, model::FileProduced{id_, hash});
                         inputs_.charge(statistics.rows);
                         report({.attempt = id_, .statistics = std::move(statistics)});
                         if (process_.has(bugs::last_page_per_writer))
                           report({.attempt = id_, .commit = committer.commit().value_or("")});
                       });
    Fallible<> written = produce(writer);
    if (!written && !task_.ended && written.error().worth_retrying &&
        process_.has(bugs::close_means_finish))
      return writer.finish();
    return written;
  }

  Fallible<> produce(PageSink& output) {
    Fallible<> produced = run_operators(fragment_.root, context_, inputs_, output);
    if (task_.memory.peak() > 0) announce(process_, model::MemoryPeak{id_, task_.memory.peak()});
    if (!task_.ended) return produced;
    process_.hit(probes::task_killed_at_work);
    return task_killed();
  }

  /// None if it is refused permission.
  Fallible<std::optional<CommitMessage>> commit(TaskCommitter& committer) {
    announce(process_, model::AttemptFact{model::AttemptStep::finished, id_, task_.id});
    const sim::InScope scope(process_, "commit");
    const auto is_needed = committer.needs_commit();
    if (!is_needed) return store_failure("commit an attempt", is_needed.error());
    if (!*is_needed) return CommitMessage{};
    const auto may_commit = ask_permission(task_, id_);
    if (!may_commit) return tl::unexpected(may_commit.error());
    if (!*may_commit) return std::nullopt;
    auto message = committer.commit();
    if (!message) return store_failure("commit an attempt", message.error());
    return std::move(*message);
  }

  void report(ExchangePage page) {
    task_.outputs.front().add(std::make_shared<const ExchangePage>(std::move(page)));
  }

  TaskState& task_;
  sim::Process& process_;
  const Fragment& fragment_;
  model::AttemptId id_;
  AttemptInputs inputs_;
  OperatorContext context_;
};

}  // namespace

Fallible<Completion> run_attempt(TaskState& task, const model::AttemptId& attempt,
                                 SplitQueue& splits) {
  const sim::WorkingFor stamp(task.process, sim::Stamp{model::Author{attempt.job, attempt}.pack()});
  announce(task.process, model::AttemptFact{model::AttemptStep::started, attempt, task.id});
  auto outcome = Attempt(task, attempt, splits).run();
  announce(task.process, model::AttemptFact{model::AttemptStep::ended, attempt, task.id});
  return outcome;
}

Fallible<bool> ask_permission(TaskState& task, const model::AttemptId& attempt) {
  const CommitPolicy policy = task.job->target(task.id.stage).committer.policy;
  if (!needs_permission(policy)) return true;
  sim::Process& process = task.process;
  const AskToCommit request{attempt};
  for (;; process.sleep(std::chrono::seconds(1))) {
    // MapReduce's coordinator may send a heartbeat before it answers.
    const auto answer = policy == CommitPolicy::spark
                            ? process.call(task.coordinator, request,
                                           process.knobs().duration(settings::failure_timeout))
                            : call_until_silent(process, task.coordinator, request, kReplyTimeout,
                                                [&] { return task.ended; });
    if (!answer) return store_failure("ask for permission to commit", answer.error());
    if (*answer != Permission::not_yet) return *answer == Permission::granted;
    if (task.ended) return task_killed();
  }
}

}  // namespace revenant::engine
