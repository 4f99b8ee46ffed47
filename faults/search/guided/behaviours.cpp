#include "faults/search/guided/behaviours.h"

#include <algorithm>

#include "sim/kernel/lookup_table.h"

namespace revenant::faults {
namespace {

using sim::EventKind;

/// Of a scope without its numbers. All that stays of one is whether it counts a later try.
Behaviour kind_of_scope(std::string_view path, const FaultSurface& surface) {
  std::uint64_t hash = 0;
  for (const char letter : path) {
    if (letter < '0' || letter > '9') hash = hash * 131 + static_cast<unsigned char>(letter);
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
      : history_(run.outcome.history), hosts_(history_.hosts.size()) {
    scopes_.reserve(history_.scopes.size());
    for (const std::string& path : history_.scopes)
      scopes_.push_back({kind_of_scope(path, surface)});
    found.at_points.reserve(run.points_before_calm);
    for (const sim::PassedPoint& point : history_.points) {
      see_events_until(raw(point.after));
      if (point.moment == sim::Moment::effect && !point.paths.empty()) see_access(point);
      if (found.at_points.size() < run.points_before_calm) found.at_points.push_back(views(point));
    }
    see_events_until(history_.events.size());
    see_probes(run.outcome.probes);
  }

  Behaviours found;

 private:
  struct ScopeState {
    Behaviour kind{};
    Behaviour outcome{};  ///< Of its latest call.
  };

  struct HostState {
    Behaviour fact{};
    Behaviour news{};  ///< Its latest fact or failed call.
  };

  /// The latest call on one path.
  struct Access {
    Behaviour call{};
    sim::ScopeId scope{};
    bool writes = false;
  };

  void see_events_until(std::size_t count) {
    for (; events_seen_ < count; ++events_seen_) {
      const sim::Event& event = history_.events[events_seen_];
      if (event.kind == EventKind::recorded) see_record(history_.records[records_seen_++], event);
      if (event.kind == EventKind::answered || event.kind == EventKind::timed_out) see_end(event);
    }
  }

  void see_end(const sim::Event& event) {
    ScopeState& scope = scopes_[raw(event.scope)];
    const std::uint64_t failure =
        event.kind == EventKind::timed_out ? 1 : (event.error ? raw(*event.error) + 2U : 0);
    const Behaviour outcome = with(scope.kind, event.operation->hash + failure);
    const Behaviour before = std::exchange(scope.outcome, outcome);
    found.steps.push_back(with(before, sim::raw(outcome)));
    if (failure != 0) hosts_[raw(event.host)].news = outcome;
  }

  void see_record(const sim::Record& record, const sim::Event& event) {
    const auto* announced = std::get_if<std::any>(&record.what);
    if (announced == nullptr || event.scope == sim::ScopeId{}) return;
    HostState& host = hosts_[raw(event.host)];
    host.news = with(scopes_[raw(event.scope)].kind, sim::hash_bytes(announced->type().name()));
    found.orders.push_back(with(std::exchange(host.fact, host.news), sim::raw(host.news)));
  }

  void see_access(const sim::PassedPoint& point) {
    const Access access{with(scopes_[raw(point.scope)].kind, point.operation->hash), point.scope,
                        point.operation->is(sim::Operation::kWrites)};
    for (const std::string& path : point.paths) {
      const Access before = std::exchange(accesses_[sim::hash_bytes(path)], access);
      if (before.scope != access.scope && (before.writes || access.writes))
        found.orders.push_back(with(before.call, ~sim::raw(access.call)));
    }
  }

  void see_probes(const std::vector<std::string_view>& probes) {
    const auto first = static_cast<std::ptrdiff_t>(found.steps.size());
    for (const std::string_view name : probes) {
      const Behaviour probe = Behaviours::of_probe(name);
      for (auto earlier = found.steps.begin() + first; earlier != found.steps.end(); ++earlier)
        found.orders.push_back(with(*earlier, sim::raw(probe)));
      found.steps.push_back(probe);
    }
  }

  [[nodiscard]] std::array<Behaviour, Behaviours::kViews> views(
      const sim::PassedPoint& point) const {
    const ScopeState& scope = scopes_[raw(point.scope)];
    const Behaviour call = with(scope.kind, point.operation->hash + raw(point.moment));
    const sim::HostId actor =
        point.moment == sim::Moment::request || point.operation->is(sim::Operation::kStore)
            ? point.caller
            : point.callee;
    return {with(call, sim::raw(scope.outcome)), with(call, ~sim::raw(hosts_[raw(actor)].news))};
  }

  const sim::History& history_;
  std::vector<ScopeState> scopes_;
  std::vector<HostState> hosts_;
  sim::LookupTable<std::uint64_t, Access> accesses_;
  std::size_t events_seen_ = 0;
  std::size_t records_seen_ = 0;
};

}  // namespace

Behaviour Behaviours::of_probe(std::string_view name) { return with({}, sim::hash_bytes(name)); }

Behaviours Behaviours::of(const Run& run, const FaultSurface& surface) {
  return BehaviourReader(run, surface).found;
}

}  // namespace revenant::faults
