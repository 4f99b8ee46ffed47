#include <algorithm>
#include <map>
#include <set>

#include "faults/search/explorer.h"
#include "faults/search/message_races.h"

namespace revenant::faults {
namespace {

using sim::Moment;
using sim::Operation;
using sim::PassedPoint;

/// A wait that ends this long before a time-out leaves time for a reply.
constexpr sim::Duration kTimeToAnswer = std::chrono::milliseconds(100);
constexpr sim::Duration kAroundADeadline = std::chrono::milliseconds(800);

bool is_same_call(const PassedPoint& point, const auto& other) {
  return point.scope == other.scope && point.operation == other.operation &&
         point.ordinal == other.ordinal;
}

/// Lists the ways in which one open wait of a run can end.
class ReleaseFinder {
 public:
  ReleaseFinder(const SearchSpace& space, const Placement& parent, const Run& run,
                std::size_t entry, std::size_t struck_at)
      : space_(space),
        parent_(parent),
        history_(run.outcome.history),
        points_(std::span(history_.points).first(run.points_before_calm)),
        entry_(entry),
        fault_(parent.plan[entry]),
        origin_(points_[struck_at]),
        is_pause_(fault_.kind == FaultKind::pause),
        victim_(is_pause_ && !fault_.host.empty() ? origin_.callee : origin_.caller) {
    gather_calls(struck_at);
  }

  void add_to(std::vector<Placement>& found) {
    std::size_t event = raw(origin_.after);
    for (std::size_t i = parent_.next_point + 1; i < points_.size() && !is_moot_; ++i) {
      for (; event < raw(points_[i].after); ++event) see(event, i, found);
      if (is_moot_ || !is_landmark(points_[i])) continue;
      if (is_idle_poll(i))
        has_news_ = true;
      else
        end_around_effect(i, found);
    }
    if (is_pause_) end_around_deadlines(found);
  }

  /// With more faults there would be too many of these ends, so they also get no further one.
  void add_races_of_a_lone_pause(const Run& run, std::vector<Placement>& found) const {
    if (!is_pause_ || parent_.plan.size() > 1) return;
    for (const std::size_t race : message_races(space_, run, victim_, parent_.next_point)) {
      end({.at = PointName::of(points_[race], history_)}, race, found);
      found.back().on_commit_path = false;
    }
  }

 private:
  /// What the sleeper has still to do: when it wakes at calm, and when it never sleeps.
  void gather_calls(std::size_t struck_at) {
    if (!is_pause_ && origin_.moment == Moment::request) {
      calls_.push_back(&origin_);
      return;
    }
    std::set<std::uint64_t> made;
    for (const PassedPoint& point : points_.first(struck_at))
      made.insert(PointName::of(point, history_).hash());
    for (const sim::History* history : {&history_, &space_.fault_free}) {
      auto& own = own_calls_.emplace_back();
      for (const PassedPoint& point : history->points) {
        if (point.moment != Moment::request || point.operation->is(Operation::kBackground) ||
            history->hosts[raw(point.caller)] != history_.hosts[raw(victim_)])
          continue;
        const PointName name = PointName::of(point, *history);
        if (made.contains(name.hash())) continue;
        if (point.operation->is(Operation::kStore)) calls_.push_back(&point);
        if (victim_ != origin_.caller || name.scope.starts_with(fault_.at.scope))
          own.push_back(&point);
      }
    }
  }

  [[nodiscard]] bool is_landmark(const PassedPoint& point) const {
    if (point.moment != Moment::effect || point.operation->is(Operation::kBackground) ||
        is_same_call(origin_, point) || (is_pause_ && point.caller == victim_))
      return false;
    return !space_.prunes || std::ranges::any_of(calls_, [&](const auto* call) {
      return may_conflict(*call, point);
    });
  }

  /// Whether a program makes this call once more, and the store is as it was after the last time.
  bool is_idle_poll(std::size_t effect) {
    if (!space_.prunes || !history_.has_programs || effect + 1 == points_.size()) return false;
    const auto changes = std::ranges::count_if(history_.records, [&](const sim::Record& each) {
      return each.change() != nullptr && each.event <= points_[effect + 1].after;
    });
    const PassedPoint& point = points_[effect];
    const auto [last, is_first] = changes_at_last_call_.try_emplace(
        {point.scope, point.operation->hash, {point.paths.begin(), point.paths.end()}}, changes);
    return !is_first && std::exchange(last->second, changes) == changes;
  }

  /// A program's are known to the second, as of its last request.
  void end_around_deadlines(std::vector<Placement>& found) const {
    sim::Instant seen{};
    std::set<sim::Instant> due;
    for (const sim::Deadline& deadline : history_.deadlines) {
      if (deadline.host != victim_ || deadline.seen > origin_.time) continue;
      if (std::exchange(seen, deadline.seen) != deadline.seen) due.clear();
      due.insert(deadline.due);
    }
    for (const sim::Instant each : due) {
      const auto span = std::chrono::round<std::chrono::seconds>(each - origin_.time);
      if (each >= space_.base.calm) break;
      end_after(span - kAroundADeadline, found);
      end_after(span + kAroundADeadline, found);
    }
  }

  void end_around_effect(std::size_t effect, std::vector<Placement>& found) {
    for (std::size_t i = parent_.next_point + 1; i < points_.size(); ++i) {
      if (i == effect || !is_same_call(points_[i], points_[effect])) continue;
      const bool is_before = i < effect;
      if (is_before && space_.prunes && !has_news_) continue;
      const Release release{.at = PointName::of(points_[i], history_)};
      end(release, i, found);
      for (std::int64_t calls = 1; is_pause_ && calls <= kLongestBurst; ++calls) {
        if (!space_.prunes || (!is_before && burst_meets(calls, points_[effect])))
          end(release, i, found).then = Burst{calls};
      }
    }
    has_news_ = false;
  }

  /// Calls that commute with `effect` could as well be made before it, which other placements do.
  [[nodiscard]] bool burst_meets(std::int64_t calls, const PassedPoint& effect) const {
    return std::ranges::any_of(own_calls_, [&](const auto& own) {
      return std::ssize(own) >= calls &&
             std::any_of(own.begin(), own.begin() + calls,
                         [&](const auto* call) { return may_conflict(*call, effect); });
    });
  }

  void see(std::size_t position, std::size_t next_point, std::vector<Placement>& found) {
    const sim::Event& event = history_.events[position];
    has_news_ = has_news_ || event.kind == sim::EventKind::recorded;
    if (event.kind != sim::EventKind::timed_out || is_moot_) return;
    const bool is_own = is_same_call(origin_, event);
    if (is_pause_ ? event.peer != victim_ : !is_own) return;
    // Once its caller has stopped waiting, a held reply or read is as good as lost.
    const Operation& held = *origin_.operation;
    is_moot_ = space_.prunes && !is_pause_ &&
               (origin_.moment == Moment::reply ||
                (held.is(Operation::kStore) && !held.is(Operation::kWrites)));
    const bool is_first = !std::exchange(has_timed_out_, true);
    const bool is_decisive = is_followed_by_news(position);
    if (space_.prunes && !is_first && !is_decisive) return;
    const sim::Duration waited = event.time - origin_.time;
    end_after(waited - std::min(kTimeToAnswer, waited / 2), found);
    if (!is_moot_ && event.time >= points_[next_point - 1].time)
      end_after(waited + std::chrono::milliseconds(1), found);
    has_news_ = is_decisive;
  }

  /// Whether the caller does more about a time-out than try again.
  [[nodiscard]] bool is_followed_by_news(std::size_t position) const {
    const auto& events = history_.events;
    for (std::size_t i = position + 1; i < events.size() && events[i].time == events[position].time;
         ++i) {
      if (raw(events[i].cause) == position + 1 && events[i].kind == sim::EventKind::recorded)
        return true;
    }
    return false;
  }

  void end_after(sim::Duration span, std::vector<Placement>& found) const {
    const sim::Instant when = origin_.time + span;
    if (when <= points_[parent_.next_point].time) return;
    const auto later =
        std::ranges::find_if(points_, [&](const PassedPoint& point) { return point.time >= when; });
    end({.after = span}, static_cast<std::size_t>(later - points_.begin()), found);
  }

  Fault& end(const Release& release, std::size_t next_point, std::vector<Placement>& found) const {
    found.push_back({parent_.plan, next_point, parent_.on_commit_path});
    Fault& fault = found.back().plan[entry_];
    fault.until = release;
    return fault;
  }

  const SearchSpace& space_;
  const Placement& parent_;
  const sim::History& history_;
  std::span<const PassedPoint> points_;
  std::size_t entry_;
  const Fault& fault_;
  const PassedPoint& origin_;
  bool is_pause_;
  sim::HostId victim_;
  std::vector<const PassedPoint*> calls_;
  std::vector<std::vector<const PassedPoint*>> own_calls_;  ///< Of the actor that a burst hurries.
  /// By a call's scope, operation and paths.
  std::map<std::tuple<sim::ScopeId, std::uint64_t, std::vector<std::string>>, std::ptrdiff_t>
      changes_at_last_call_;
  bool has_news_ = true;  ///< Whether anything was recorded since the last landmark.
  bool has_timed_out_ = false;
  bool is_moot_ = false;
};

}  // namespace

bool may_conflict(const PassedPoint& first, const PassedPoint& second) {
  if (!first.operation->is(Operation::kStore)) return first.callee == second.callee;
  if (!first.operation->is(Operation::kWrites) && !second.operation->is(Operation::kWrites))
    return false;

  for (const std::string& ours : first.paths) {
    for (const std::string& theirs : second.paths) {
      if (ours.starts_with(theirs) || theirs.starts_with(ours)) return true;
    }
  }
  return false;
}

bool is_open_wait(const Fault& fault) {
  return !fault.until.is_stated() &&
         (fault.kind == FaultKind::pause || fault.kind == FaultKind::delay ||
          fault.kind == FaultKind::late_landing);
}

std::vector<Placement> next_releases(const SearchSpace& space, const Placement& parent,
                                     const Run& run) {
  const sim::History& history = run.outcome.history;
  std::vector<Placement> found;
  for (std::size_t entry = 0; entry < parent.plan.size(); ++entry) {
    if (!is_open_wait(parent.plan[entry]) || parent.next_point >= run.points_before_calm) continue;
    const PointName& at = parent.plan[entry].at;
    for (std::size_t i = 0; i <= parent.next_point; ++i) {
      if (history.points[i].operation->name != at.operation ||
          PointName::of(history.points[i], history) != at)
        continue;
      ReleaseFinder finder(space, parent, run, entry, i);
      finder.add_to(found);
      finder.add_races_of_a_lone_pause(run, found);
    }
  }
  return found;
}

}  // namespace revenant::faults
