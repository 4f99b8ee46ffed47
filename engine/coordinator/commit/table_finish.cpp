#include "engine/coordinator/commit/table_finish.h"

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/messages/announce.h"
#include "engine/operators/statistics.h"

namespace revenant::engine {

Fallible<> TableFinish::add(const ExchangePage& page) {
  const model::AttemptId& attempt = page.attempt;
  if (reported_.contains(attempt) && process_.has(bugs::last_page_per_writer)) return {};
  sim::check(!reported_.contains(attempt), "no page follows an attempt's last");
  merge_into(half_received_[attempt], page.statistics);
  if (!page.commit) return {};
  reported_.insert(attempt);
  const auto received = half_received_.extract(attempt);

  const bool wins = job_.arbiter.accept(attempt);
  announce(process_,
           model::AttemptFact{
               wins ? model::AttemptStep::accepted : model::AttemptStep::rejected, attempt, {}});
  const sim::InScope scope(process_, (wins ? "accept " : "reject ") + to_string(attempt));
  if (!wins) {
    process_.hit(probes::rerun_rejected);
    if (process_.has(bugs::stats_from_losers)) merge_into(total_, received.mapped());
    committer_.reject(attempt, *page.commit);
    return {};
  }
  merge_into(total_, received.mapped());
  const sim::Status accepted = committer_.accept(attempt, *page.commit);
  if (accepted && job_.keeps_history() && job_.plan()[{}].units.contains(attempt.unit))
    job_.journal->add({attempt, *page.commit});
  return accepted ? Fallible<>{}
                  : store_failure("accept attempt " + to_string(attempt), accepted.error());
}

Fallible<model::Statistics> TableFinish::finish(std::span<const model::AttemptId> lost) {
  if (!half_received_.empty()) process_.hit(probes::half_received);
  if (const std::uint32_t accepted = job_.arbiter.accepted_among(units_); accepted != units_.count)
    return query_failure(
        fmt::format("only {} of {} lifespans delivered their output", accepted, units_.count));
  for (const model::AttemptId& attempt : lost) {
    if (reported_.contains(attempt)) continue;
    const sim::InScope scope(process_, "abort " + to_string(attempt));
    committer_.abort_task(attempt);
  }
  return total_;
}

}  // namespace revenant::engine
