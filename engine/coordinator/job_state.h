#pragma once

#include <optional>
#include <string>
#include <utility>

#include "engine/exchange/exchange_client.h"
#include "engine/messages/job_spec.h"
#include "model/protocol/facts.h"

namespace revenant::engine {

/// What the fibers of one coordinator share about one job.
struct JobState {
  JobState(sim::Process& process, SharedJob job, model::JobAttempt job_attempt)
      : spec(std::move(job)),
        attempt(job_attempt),
        scope(fmt::format("{} / coordinator {}", job_scope(id()), number(attempt))),
        exchange(process, scope + " / exchange") {}

  [[nodiscard]] model::JobId id() const { return spec->target.job; }

  /// Stops the query, and aborts the job unless its commit has begun. The first cause is kept.
  void fail(std::string cause) {
    if (!failure) failure = std::move(cause);
    exchange.close();
    changed.notify();
  }

  SharedJob spec;
  model::JobAttempt attempt;
  std::string scope;
  ExchangeClient exchange;  ///< Feeds the table-finish operator.
  std::optional<std::string> failure;
  std::optional<model::JobEnded::Ending> ending;
  sim::Signal changed;
};

}  // namespace revenant::engine
