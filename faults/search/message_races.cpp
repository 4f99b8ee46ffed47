#include "faults/search/message_races.h"

#include <set>

namespace revenant::faults {
namespace {

/// A message or a reply that leaves at a point.
struct Letter {
  sim::HostId from{};
  sim::HostId to{};

  static std::optional<Letter> at(const sim::PassedPoint& point) {
    if (point.operation->is(sim::Operation::kStore) || point.moment == sim::Moment::effect)
      return std::nullopt;
    return point.moment == sim::Moment::request ? Letter{point.caller, point.callee}
                                                : Letter{point.callee, point.caller};
  }
};

/// By name, since the ids of two runs may differ.
std::set<std::string> receivers_of(const std::string& sender, const sim::History& history) {
  std::set<std::string> receivers;
  for (const sim::PassedPoint& point : history.points) {
    if (const auto letter = Letter::at(point); letter && history.hosts[raw(letter->from)] == sender)
      receivers.insert(history.hosts[raw(letter->to)]);
  }
  return receivers;
}

}  // namespace

std::vector<std::size_t> message_races(const SearchSpace& space, const Run& run,
                                       sim::HostId sleeper, std::size_t paused_at) {
  const sim::History& history = run.outcome.history;
  std::set<std::string> receivers = receivers_of(history.hosts[raw(sleeper)], history);
  receivers.merge(receivers_of(history.hosts[raw(sleeper)], space.fault_free));
  std::vector<std::size_t> races;
  auto record = std::ranges::upper_bound(history.records, history.points[paused_at].after, {},
                                         &sim::Record::event);
  for (std::size_t i = paused_at + 1; i < run.points_before_calm; ++i) {
    const sim::PassedPoint& point = history.points[i];
    const auto letter = Letter::at(point);
    if (!letter || letter->from == sleeper || !receivers.contains(history.hosts[raw(letter->to)]))
      continue;
    // If nothing was recorded since the last of them, it has no news.
    if (record == history.records.end() || record->event > point.after) continue;
    record = std::ranges::upper_bound(history.records, point.after, {}, &sim::Record::event);
    races.push_back(i);
  }
  return races;
}

}  // namespace revenant::faults
