#include "reports/story/spacetime.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "model/protocol/facts.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

/// Follows the facts about attempts.
class BarDrawer {
 public:
  void on(const sim::Record& record) {
    const auto* fact = record.fact<model::Fact>();
    if (const auto* step = std::get_if<model::AttemptFact>(fact)) on_step(*step, record);
    if (const auto* ended = std::get_if<model::JobEnded>(fact)) {
      if (ended->ending == model::JobEnded::Ending::aborted) aborted_.insert(ended->job);
      if (ended->ending == model::JobEnded::Ending::succeeded) succeeded_.insert(ended->job);
      orphan(ended->job, number(ended->job_attempt) + 1, record.event);
    }
    if (const auto* started = std::get_if<model::CoordinatorStarted>(fact))
      orphan(started->job, number(started->job_attempt), record.event);
  }

  void on_crash(sim::HostId host, sim::EventId event) {
    for (AttemptBar& bar : bars_) {
      if (bar.host == host && bar.until == sim::EventId{}) bar.until = event;
    }
  }

  std::vector<AttemptBar> finish(sim::EventId last) {
    std::map<sim::HostId, std::vector<sim::EventId>> busy_until;
    for (AttemptBar& bar : bars_) {
      if (bar.until == sim::EventId{}) bar.until = last;
      if (const auto since = given_up_.find(bar.attempt);
          since != given_up_.end() && since->second < bar.until)
        bar.given_up = std::max(since->second, bar.from);
      settle(bar);
      auto& rows = busy_until[bar.host];
      const auto free =
          std::ranges::find_if(rows, [&](sim::EventId end) { return end < bar.from; });
      bar.row = static_cast<std::size_t>(free - rows.begin());
      (free == rows.end() ? rows.emplace_back() : *free) = bar.until;
    }
    return std::move(bars_);
  }

 private:
  void settle(AttemptBar& bar) const {
    const auto choice = accepted_.find({bar.attempt.job, bar.attempt.unit});
    bar.is_accepted = choice != accepted_.end() && choice->second == bar.attempt;
    bar.job_aborts = aborted_.contains(bar.attempt.job);
    bar.job_succeeds = succeeded_.contains(bar.attempt.job);
    if (bar.is_accepted) {
      bar.outcome = "accepted";
      if (bar.job_aborts)
        bar.outcome +=
            bar.job_succeeds ? ", and its job both aborts and succeeds" : ", but its job aborts";
    } else if (bar.outcome.empty() || (bar.outcome == "completed" && choice != accepted_.end())) {
      bar.outcome = "not accepted";
    }
  }

  void on_step(const model::AttemptFact& fact, const sim::Record& record) {
    using enum model::AttemptStep;
    const model::AttemptId& attempt = fact.attempt;
    if (fact.step == started) {
      positions_[attempt] = bars_.size();
      bars_.push_back({attempt, record.host, record.event});
    }
    if (fact.step == rewound || fact.step == given_up || fact.step == rejected ||
        fact.step == refused)
      given_up_.try_emplace(attempt, record.event);
    if (fact.step == accepted) {
      auto& choice = accepted_.try_emplace({attempt.job, attempt.unit}, attempt).first->second;
      if (attempt.job_attempt > choice.job_attempt) choice = attempt;
    }
    const auto position = positions_.find(attempt);
    if (position == positions_.end()) return;
    AttemptBar& bar = bars_[position->second];
    if (fact.step == ended && bar.until == sim::EventId{}) bar.until = record.event;
    if (fact.step == rejected) bar.outcome = "rejected";
    if (fact.step == completed && bar.outcome.empty()) bar.outcome = "completed";
  }

  /// Nobody waits any longer for the attempts of the job's first `coordinators`.
  void orphan(model::JobId job, std::uint32_t coordinators, sim::EventId event) {
    for (auto entry = positions_.lower_bound({job});
         entry != positions_.end() && entry->first.job == job; ++entry) {
      const auto choice = accepted_.find({job, entry->first.unit});
      const bool is_kept = choice != accepted_.end() && choice->second == entry->first;
      if (!is_kept && number(entry->first.job_attempt) < coordinators)
        given_up_.try_emplace(entry->first, event);
    }
  }

  std::vector<AttemptBar> bars_;
  std::set<model::JobId> aborted_;
  std::set<model::JobId> succeeded_;
  std::map<model::AttemptId, std::size_t> positions_;
  std::map<model::AttemptId, sim::EventId> given_up_;
  std::map<std::pair<model::JobId, model::Unit>, model::AttemptId> accepted_;
};

}  // namespace

std::string attempt_label(const model::AttemptId& attempt) {
  return number(attempt.job) == 1
             ? to_string(attempt)
             : fmt::format("{} of job {}", to_string(attempt), number(attempt.job));
}

std::vector<AttemptBar> attempt_bars(const sim::History& history) {
  BarDrawer drawer;
  auto record = history.records.begin();
  std::uint64_t id = 0;
  for (const sim::Event& event : history.events) {
    ++id;
    if (event.kind == sim::EventKind::recorded) drawer.on(*record++);
    if (event.kind == sim::EventKind::crashed) drawer.on_crash(event.host, sim::EventId{id});
  }
  return drawer.finish(sim::EventId{id});
}

std::vector<FaultSpan> fault_spans(const faults::Run& run) {
  const sim::History& history = run.outcome.history;
  std::vector<FaultSpan> spans;
  std::map<std::size_t, std::size_t> positions;
  for (const sim::Record& record : history.records) {
    if (const auto* ended = record.fact<faults::FaultEnded>())
      spans.at(positions.at(ended->index)).until = record.event;
    const auto* struck = record.fact<faults::FaultStruck>();
    if (struck == nullptr) continue;
    const faults::Fault& fault = run.plan().at(struck->index);
    const bool is_for_good = fault.kind == faults::FaultKind::crash;
    positions[struck->index] = spans.size();
    spans.push_back({fault.kind, record.host, record.event,
                     is_for_good ? sim::EventId{history.event_count} : record.event,
                     describe(fault)});
  }
  return spans;
}

std::vector<PlacedEvent> place_events(const sim::History& history) {
  using CallName = std::tuple<sim::ScopeId, std::uint64_t, std::uint32_t>;
  std::map<CallName, Departure> requests;
  std::map<CallName, Departure> replies;
  std::vector<PlacedEvent> placed;
  auto record = history.records.begin();
  auto point = history.points.begin();
  for (const sim::Event& event : history.events) {
    const sim::EventId id{placed.size() + 1};
    for (; point != history.points.end() && point->after < id; ++point) {
      if (point->moment == sim::Moment::reply)
        replies[{point->scope, point->operation->hash, point->ordinal}] = {
            point->callee, point->after, point->time};
    }
    PlacedEvent& place = placed.emplace_back(PlacedEvent{event.host});
    const auto* change = event.kind == sim::EventKind::recorded ? record++->change() : nullptr;
    if (change != nullptr) place.lane = change->store;
    if (event.operation == nullptr || event.kind == sim::EventKind::timed_out) continue;
    const CallName call{event.scope, event.operation->hash, event.ordinal};
    if (event.kind == sim::EventKind::sent) {
      requests[call] = {event.host, id, event.time};
      continue;
    }
    const bool is_reply = event.kind == sim::EventKind::answered ||
                          (event.kind == sim::EventKind::lost && replies.contains(call));
    const auto& departures = is_reply ? replies : requests;
    if (const auto left = departures.find(call); left != departures.end())
      place.departure = left->second;
    if (event.kind == sim::EventKind::lost && !is_reply) place.lane = event.peer;
  }
  return placed;
}

}  // namespace revenant::reports
