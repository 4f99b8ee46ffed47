#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/coordinator/state/commit_arbiter.h"
#include "engine/coordinator/state/heartbeat_lease.h"
#include "engine/coordinator/state/job_journal.h"
#include "engine/exchange/exchange_client.h"
#include "engine/messages/job_spec.h"
#include "engine/operators/core/failure.h"
#include "model/protocol/facts.h"

namespace revenant::engine {

/// What the fibers of one coordinator share about one job.
struct JobState {
  JobState(sim::Process& process, SharedJob job, model::JobAttempt job_attempt, sim::HostId client,
           SharedMembers cluster)
      : spec(std::move(job)),
        members(std::move(cluster)),
        attempt(job_attempt),
        scope(fmt::format("{} / coordinator {}", job_scope(id()), number(attempt))),
        heartbeat_lease(process, client, id(), attempt) {
    if (committer().policy == CommitPolicy::mapreduce)
      journal = std::make_unique<JobJournal>(process, *spec, attempt);
    for (const Section& section : plan().sections)
      exchanges.try_emplace(section.id(), process,
                            stage_scope(scope, section.id()) + " / exchange");
  }

  [[nodiscard]] model::JobId id() const { return spec->id(); }
  [[nodiscard]] const JobPlan& plan() const { return *spec->plan; }
  [[nodiscard]] const CommitterChoice& committer() const { return spec->target().committer; }

  /// Whether a successor could take over the attempts that this coordinator accepts. It writes all
  /// shuffles anew. It may find another version of a relation, so it keeps no work on one.
  [[nodiscard]] bool keeps_history() const {
    return journal && committer().type->traits.recovers_tasks && plan().is_determinate() &&
           !plan().reads_relations();
  }

  /// Stops the query, and aborts the job unless its commit has begun. The first cause is kept.
  void fail(std::string cause) {
    if (!failure) failure = std::move(cause);
    close_exchanges();
  }

  void fail_to(std::string_view action, sim::Error error) {
    fail(store_failure(action, error).value().message);
  }

  void close_exchanges() {
    for (auto& entry : exchanges) entry.second.close();
    changed.notify();
  }

  SharedJob spec;
  SharedMembers members;
  std::function<void()> on_new_members;
  std::map<std::string, model::SharedManifest> manifests;  ///< By relation.
  model::JobAttempt attempt;
  std::string scope;
  CommitArbiter arbiter;
  HeartbeatLease heartbeat_lease;
  std::unique_ptr<JobJournal> journal;                 ///< Only MapReduce's policy has one.
  std::map<model::StageId, ExchangeClient> exchanges;  ///< Each feeds a section's table finish.
  /// The temporary tables that are committed, with the number of their files.
  std::map<model::StageId, std::uint64_t> temporary_files;
  std::map<model::StageId, std::vector<RecordedFile>> shuffles;  ///< Those of them that are.
  std::optional<std::string> failure;
  std::optional<model::JobEnded::Ending> ending;
  sim::Signal changed;
};

}  // namespace revenant::engine
