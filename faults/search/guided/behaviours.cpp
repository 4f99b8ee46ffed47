#include "faults/search/guided/behaviours.h"

#include <algorithm>

namespace revenant::faults {
namespace {

using sim::EventKind;

/// Of the first word of each of a scope's labels, without numbers and names. All that stays of a
/// number is whether it counts a later try.
Behaviour kind_of_scope(std::string_view path, const FaultSurface& surface) {
  std::uint64_t hash = 0;
  bool is_in_first_word = true;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (path[i] == ' ') is_in_first_word = i > 0 && path[i - 1] == '/';
    if (is_in_first_word && (path[i] < '0' || path[i] > '9'))
      hash = hash * 131 + static_cast<unsigned char>(path[i]);
  }
  for (const std::string& label : surface.retried_scopes) {
    const std::size_t start = path.find(label);
    if (start != std::string_view::npos && !path.substr(start + label.size()).starts_with(" 0"))
      ++hash;
  }
  return with({}, hash);
}

/// Goes through the events and points of a run in their order.
class BehaviourReader {
 public:
  BehaviourReader(const Run& run, const FaultSurface& surface)
      : history_(run.outcome.history), news_(history_.hosts.size()) {
    scopes_.reserve(history_.scopes.size());
    for (const std::string& path : history_.scopes)
      scopes_.push_back({kind_of_scope(path, surface)});
    found.at_points.reserve(run.points_before_calm);
    for (const sim::PassedPoint& point : history_.points) {
      if (found.at_points.size() == run.points_before_calm) break;
      see_events_until(raw(point.after));
      found.at_points.push_back(views(point));
    }
    see_events_until(history_.events.size());
    for (const std::string_view name : run.outcome.probes) {
      found.probes.push_back(Behaviours::of_probe(name));
      found.steps.push_back(found.probes.back());
    }
  }

  Behaviours found;

 private:
  struct ScopeState {
    Behaviour kind{};
    Behaviour outcome{};  ///< Of its latest call.
  };

  void see_events_until(std::size_t count) {
    for (; events_seen_ < count; ++events_seen_) {
      const sim::Event& event = history_.events[events_seen_];
      if (event.kind == EventKind::recorded) see_record(history_.records[records_seen_++], event);
      if (event.kind == EventKind::answered || event.kind == EventKind::timed_out) see_end(event);
    }
    const auto& hits = history_.probe_hits;
    for (; probes_seen_ < hits.size() && raw(hits[probes_seen_].after) <= count; ++probes_seen_)
      last_probe_ = Behaviours::of_probe(hits[probes_seen_].probe->name());
  }

  void see_end(const sim::Event& event) {
    ScopeState& scope = scopes_[raw(event.scope)];
    const std::uint64_t failure =
        event.kind == EventKind::timed_out ? 1 : (event.error ? raw(*event.error) + 2U : 0);
    const Behaviour outcome = with(scope.kind, event.operation->hash + failure);
    const Behaviour before = std::exchange(scope.outcome, outcome);
    found.steps.push_back(with(before, sim::raw(outcome)));
    if (failure != 0) news_[raw(event.host)] = outcome;
  }

  void see_record(const sim::Record& record, const sim::Event& event) {
    const auto* announced = std::get_if<std::any>(&record.what);
    if (announced == nullptr || event.scope == sim::ScopeId{}) return;
    news_[raw(event.host)] = with(scopes_[raw(event.scope)].kind,
                                  sim::hash_bytes(announced->type().name()) + raw(record.kind));
  }

  [[nodiscard]] Behaviours::AtPoint views(const sim::PassedPoint& point) const {
    const ScopeState& scope = scopes_[raw(point.scope)];
    const sim::HostId actor =
        point.moment == sim::Moment::request || point.operation->is(sim::Operation::kStore)
            ? point.caller
            : point.callee;
    // The first, the next few and the many: a loop that is long may be one of another kind.
    const std::uint64_t magnitude = point.operation->is(sim::Operation::kStore)
                                        ? std::min(std::bit_width((point.ordinal + 2) / 3), 3U)
                                        : 0;
    const Behaviour call =
        with(scope.kind, point.operation->hash + raw(point.moment) + 4 * magnitude);
    return {call,
            {with(call, sim::raw(scope.outcome)), with(call, ~sim::raw(news_[raw(actor)])),
             with(call, sim::raw(last_probe_) + 1U)}};
  }

  const sim::History& history_;
  std::vector<ScopeState> scopes_;
  std::vector<Behaviour> news_;  ///< Each host's latest fact or failed call.
  std::size_t events_seen_ = 0;
  std::size_t records_seen_ = 0;
  std::size_t probes_seen_ = 0;
  Behaviour last_probe_{};
};

}  // namespace

Behaviour Behaviours::of_probe(std::string_view name) { return with({}, sim::hash_bytes(name)); }

Behaviours Behaviours::of(const Run& run, const FaultSurface& surface) {
  return BehaviourReader(run, surface).found;
}

}  // namespace revenant::faults
