#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/exchange/exchange_client.h"
#include "engine/messages/job_spec.h"
#include "model/protocol/facts.h"

namespace revenant::engine {

/// What the fibers of one coordinator share about one job.
struct JobState {
  JobState(sim::Process& process, SharedJob job, model::JobAttempt job_attempt)
      : spec(std::move(job)),
        attempt(job_attempt),
        scope(fmt::format("{} / coordinator {}", job_scope(id()), number(attempt))) {
    for (const Section& section : plan().sections)
      exchanges.try_emplace(section.id(), process,
                            stage_scope(scope, section.id()) + " / exchange");
  }

  [[nodiscard]] model::JobId id() const { return spec->id(); }
  [[nodiscard]] const JobPlan& plan() const { return *spec->plan; }

  /// Stops the query, and aborts the job unless its commit has begun. The first cause is kept.
  void fail(std::string cause) {
    if (!failure) failure = std::move(cause);
    close_exchanges();
  }

  void close_exchanges() {
    for (auto& entry : exchanges) entry.second.close();
    changed.notify();
  }

  SharedJob spec;
  model::JobAttempt attempt;
  std::string scope;
  std::map<model::StageId, ExchangeClient> exchanges;  ///< Each feeds a section's table finish.
  /// The temporary tables that are committed, with the number of their files.
  std::map<model::StageId, std::uint64_t> temporary_files;
  std::optional<std::string> failure;
  std::optional<model::JobEnded::Ending> ending;
  sim::Signal changed;
};

}  // namespace revenant::engine
