#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "faults/search/explorer.h"

namespace revenant::faults {
namespace {

constexpr sim::Duration kDowntime = std::chrono::seconds(1);
constexpr std::int64_t kSlowness = 1000;
constexpr std::int64_t kDriftPpm = 500'000;

/// Walks through a run's points, and lists the faults that can strike at each.
class StrikeFinder {
 public:
  StrikeFinder(const SearchSpace& space, const Placement& parent, const Run& run)
      : space_(space),
        parent_(parent),
        history_(run.outcome.history),
        hosts_(history_.hosts.size()) {
    for (std::size_t i = 0; i < run.points_before_calm; ++i) {
      const sim::PassedPoint& point = history_.points[i];
      while (events_seen_ < raw(point.after)) see(history_.events[events_seen_++]);
      if (i >= parent.next_point && is_in_bounds(point)) place_all(i);
      if (point.moment == sim::Moment::reply) ++hosts_[raw(point.callee)].sends;
    }
  }

  std::vector<Placement> found;

 private:
  /// Of placements that commute: the kind, victim, peers, direction, and steps felt so far.
  using Class = std::tuple<FaultKind, sim::HostId, std::string, bool, std::uint64_t>;

  struct HostState {
    std::uint64_t sends = 0;
    std::uint64_t facts = 0;
    bool up = true;
  };

  void see(const sim::Event& event) {
    using enum sim::EventKind;
    HostState& host = hosts_[raw(event.host)];
    if (event.kind == recorded) {
      const bool is_change = history_.records[records_seen_++].change() != nullptr;
      host.facts += is_change ? 0 : 1;
    }
    if (event.kind == sent) ++host.sends;
    if (event.kind == arrived || event.kind == answered) ++deliveries_[{event.peer, event.host}];
    if (event.kind == crashed || event.kind == restarted) host.up = event.kind == restarted;
    if (event.kind != answered && event.kind != timed_out) return;
    std::uint64_t& failures = failures_in_a_row_[{event.scope, event.operation->hash}];
    failures =
        event.kind == timed_out || (event.error && is_transient(*event.error)) ? failures + 1 : 0;
  }

  [[nodiscard]] bool is_on_commit_path(const sim::Operation& operation) const {
    const auto& messages = space_.fault_surface.commit_messages;
    return operation.is(sim::Operation::kStore) || messages.empty() ||
           std::ranges::find(messages, operation.name) != messages.end();
  }

  bool is_in_bounds(const sim::PassedPoint& point) {
    const sim::Operation& operation = *point.operation;
    if (operation.is(sim::Operation::kBackground)) return false;
    if (!parent_.plan.empty() && !is_on_commit_path(operation)) return false;
    // A third try that follows two failures changes nothing that the second did not.
    return !space_.prunes || failures_in_a_row_[{point.scope, operation.hash}] < 2;
  }

  void place_all(std::size_t index) {
    const sim::PassedPoint& point = history_.points[index];
    const PointName name = PointName::of(point, history_);
    for (const FaultKind kind : space_.kinds) {
      if (!info(kind).applies(*point.operation, point.moment)) continue;
      if (info(kind).target == FaultKindInfo::Target::host) {
        place_on_host(index, {kind, name}, point.caller);
        if (point.callee != point.caller)
          place_on_host(index, {kind, name, history_.hosts[raw(point.callee)]}, point.callee);
      } else if (!space_.prunes || !has_a_twin(kind, point)) {
        place(index, {kind, name});
      }
    }
  }

  /// Only a placement on the commit path gets further faults, so one off it cannot stand for it.
  bool is_first_of(const Class& placements, const sim::PassedPoint& point) {
    const bool on_path = is_on_commit_path(*point.operation);
    const auto [entry, is_new] = placed_on_path_.try_emplace(placements, on_path);
    return is_new || (on_path && !std::exchange(entry->second, true));
  }

  bool has_a_twin(FaultKind kind, const sim::PassedPoint& point) {
    if (info(kind).target == FaultKindInfo::Target::job) {
      const bool has_struck = std::ranges::count(parent_.plan, kind, &Fault::kind) > 0;
      std::uint64_t steps = records_seen_;
      for (const HostState& host : hosts_) steps += host.sends;
      return has_struck || !is_first_of({kind, sim::HostId{}, "", false, steps}, point);
    }
    constexpr FaultKind kTwin = FaultKind::late_landing;
    return kind == FaultKind::delay && info(kTwin).applies(*point.operation, point.moment) &&
           std::ranges::find(space_.kinds, kTwin) != space_.kinds.end();
  }

  /// How many steps so far would have gone otherwise under `fault`. It commutes with all others.
  [[nodiscard]] std::uint64_t steps_felt(const Fault& fault, sim::HostId victim) const {
    using enum FaultKind;
    const HostState& host = hosts_[raw(victim)];
    const bool cuts = fault.kind == partition || fault.kind == one_way_partition;
    const bool stops = fault.kind == crash || fault.kind == restart || fault.kind == pause;
    const bool loses_in = fault.kind == restart || fault.kind == partition || fault.inbound;
    std::uint64_t steps = (cuts ? 0 : host.sends) + (stops ? host.facts : 0);
    for (const auto& [link, count] : deliveries_) {
      const auto [from, to] = link;
      const bool crosses =
          from != to &&
          (fault.peers.empty() || fault.peers == history_.roles[raw(from == victim ? to : from)]);
      if (crosses && ((loses_in && to == victim) || (cuts && !fault.inbound && from == victim)))
        steps += count;
    }
    return steps;
  }

  void place_on_host(std::size_t index, Fault fault, sim::HostId victim) {
    const auto& all = space_.fault_surface.victims;
    const auto victims = std::ranges::find_if(
        all, [&](const Victims& each) { return each.role == history_.roles[raw(victim)]; });
    if (victims == all.end() || !hosts_[raw(victim)].up) return;
    const auto place_if_new = [&] {
      if (!space_.prunes ||
          is_first_of({fault.kind, victim, fault.peers, fault.inbound, steps_felt(fault, victim)},
                      history_.points[index]))
        place(index, fault);
    };
    using enum FaultKind;
    if (fault.kind == restart) fault.until.after = kDowntime;
    if (fault.kind == slow_host) fault.factor = kSlowness;
    if (fault.kind == clock_drift) fault.drift_ppm = kDriftPpm;
    if (fault.kind == clock_offset) fault.offset = 2 * space_.fault_surface.longest_timeout;
    place_if_new();
    fault.inbound = fault.kind == one_way_partition;
    if (fault.inbound) place_if_new();
    if (fault.kind != partition) return;
    for (const std::string& role : std::set(victims->talks_to.begin(), victims->talks_to.end())) {
      fault.peers = role;
      place_if_new();
    }
  }

  // Two faults at one point are placed in one order only.
  void place(std::size_t index, const Fault& fault) {
    const auto rank = [](const Fault& each) {
      return std::tie(each.kind, each.host, each.peers, each.inbound);
    };
    const Plan& earlier = parent_.plan;
    if (!earlier.empty() && earlier.back().at == fault.at && rank(fault) <= rank(earlier.back()))
      return;
    found.push_back({earlier, index, is_on_commit_path(*history_.points[index].operation)});
    found.back().plan.push_back(fault);
  }

  const SearchSpace& space_;
  const Placement& parent_;
  const sim::History& history_;
  std::vector<HostState> hosts_;
  std::size_t events_seen_ = 0;
  std::size_t records_seen_ = 0;
  std::map<std::pair<sim::ScopeId, std::uint64_t>, std::uint64_t> failures_in_a_row_;
  std::map<std::pair<sim::HostId, sim::HostId>, std::uint64_t> deliveries_;  ///< From and to.
  std::map<Class, bool> placed_on_path_;
};

}  // namespace

Case SearchSpace::base_case(sim::Seed seed) {
  return {seed, Profile::plan, {}, sim::Instant{std::chrono::hours(24)}, Plan{}};
}

SearchSpace SearchSpace::of(const Workload& workload, sim::Seed seed) {
  Case base = base_case(seed);
  Run run = workload.run(base, sim::Recording::full);
  sim::History& history = run.outcome.history;
  const FaultSurface fault_surface = workload.fault_surface_of(base);
  history.points.resize(run.points_before_calm);
  const sim::Instant end = history.points.empty() ? sim::Instant{} : history.points.back().time;
  base.calm = std::chrono::ceil<std::chrono::seconds>(
      sim::Instant{3 * end.time_since_epoch() + 5 * fault_surface.longest_wait()});
  return {base, fault_surface, workload.inventory().fault_kinds, std::move(history)};
}

Case SearchSpace::case_of(const Placement& placement) const {
  return {base.seed, base.profile, base.knobs, base.calm, placement.plan};
}

std::vector<Placement> next_strikes(const SearchSpace& space, const Placement& parent,
                                    const Run& run) {
  if (!parent.on_commit_path) return {};
  return StrikeFinder(space, parent, run).found;
}

std::vector<std::string> search_bounds(const SearchSpace& space, std::uint64_t schedules) {
  using sim::format_duration;
  const std::uint64_t first = raw(space.base.seed);
  return {
      (schedules == 1
           ? fmt::format("one schedule: seed {}", first)
           : fmt::format("{} schedules: seeds {} to {}", schedules, first, first + schedules - 1)) +
          ", with standard values for all that is not pinned",
      "no fault at a heartbeat; where there are several, all at store calls and commit messages",
      fmt::format(
          "a pause or held call ends around each conflicting effect and time-out, {}or at calm",
          space.fault_free.has_programs ? "and the paused program's own deadlines, " : ""),
      fmt::format("a woken host runs on, or makes 1 to {} calls at once and waits until calm",
                  kLongestBurst),
      fmt::format("a restart takes {}; a clock jumps {} ahead; a store error hits one call",
                  format_duration(kDowntime),
                  format_duration(2 * space.fault_surface.longest_timeout)),
      fmt::format(
          "partitions, staleness, a host {} times slower and a clock {}% fast last until calm",
          kSlowness, kDriftPpm / 10'000),
      fmt::format(
          "calm comes when the job ends, or at {}; one placement stands for those that commute",
          format_duration(space.base.calm.time_since_epoch()))};
}

}  // namespace revenant::faults
