#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "faults/plan/case_file.h"
#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "reports/story/narration.h"
#include "reports/story/story.h"

namespace revenant::reports {
namespace {

std::string words_for(const sim::Event& event, const sim::History& history) {
  using Kind = sim::EventKind;
  constexpr std::array<std::string_view, 9> kVerbs{"sends", "receives",     "gets the reply to",
                                                   "loses", "times out on", "is down",
                                                   "is up", "is paused",    "runs again"};
  std::string text(kVerbs.at(sim::raw(event.kind)));
  if (event.operation == nullptr) return text;
  text += fmt::format(" {} #{} [{}] {} {}", event.operation->name, event.ordinal,
                      history.scopes.at(raw(event.scope)),
                      event.kind == Kind::arrived || event.kind == Kind::answered ? "from" : "to",
                      history.hosts.at(raw(event.peer)));
  return event.error ? fmt::format("{}: {}", text, describe(*event.error)) : text;
}

/// Applies a filter to the things that a line is about.
struct LineFilter {
  const TraceFilter& filter;
  const sim::History& history;

  [[nodiscard]] bool passes(std::array<sim::HostId, 2> hosts, sim::ScopeId scope,
                            std::span<const std::string> paths,
                            std::span<const std::optional<model::AttemptId>> attempts = {}) const {
    const auto is_host = [&](sim::HostId host) {
      return history.hosts.at(raw(host)) == filter.host;
    };
    const auto is_path = [&](const std::string& path) {
      return path.find(*filter.path) != std::string::npos;
    };
    const auto is_attempt = [&](const std::optional<model::AttemptId>& attempt) {
      return attempt && (to_string(*attempt) + '.').starts_with(*filter.attempt + '.');
    };
    return (!filter.host || std::ranges::any_of(hosts, is_host)) &&
           (!filter.path || std::ranges::any_of(paths, is_path)) &&
           (!filter.attempt || std::ranges::any_of(attempts, is_attempt) ||
            is_attempt(attempt_in_scope(history.scopes.at(raw(scope)))));
  }

  [[nodiscard]] bool passes(const sim::Event& event, const sim::Record& record) const {
    std::vector<std::string> paths;
    std::array attempts{attempt_in(record), std::optional<model::AttemptId>{}};
    std::array hosts{event.host, event.host};
    if (const sim::StoreChange* change = record.change()) {
      paths = {change->path, change->source};
      attempts[1] = attempt_in(change->actor);
      hosts[1] = change->store;
    } else if (const auto* read = std::get_if<model::SplitRead>(record.fact<model::Fact>())) {
      paths = {read->split.path};
    }
    return passes(hosts, event.scope, paths, attempts);
  }
};

std::string paths_text(std::span<const std::string> paths) {
  return paths.empty() ? "" : fmt::format("  {}", model::short_name(paths.front()));
}

}  // namespace

Story trace_of(const faults::Run& run, const TraceFilter& filter) {
  const sim::History& history = run.outcome.history;
  const LineFilter line_filter{filter, history};
  std::map<std::tuple<sim::ScopeId, std::uint64_t, std::uint32_t>, std::span<const std::string>>
      paths_of;
  std::set<decltype(paths_of)::key_type> idle_moves;
  for (const sim::PassedPoint& point : history.points) {
    if (point.paths.empty()) continue;
    paths_of[{point.scope, point.operation->hash, point.ordinal}] = point.paths;
    if (is_idle_move(point, history))
      idle_moves.emplace(point.scope, point.operation->hash, point.ordinal);
  }
  Story trace;
  std::uint64_t id = std::min(filter.skipped_events, history.events.size());
  auto record =
      std::partition_point(history.records.begin(), history.records.end(),
                           [&](const sim::Record& each) { return raw(each.event) <= id; });
  const auto rest = std::span(history.events).subspan(id);
  for (const sim::Event& event : rest.first(std::min(rest.size(), filter.most_events))) {
    const auto add = [&](std::string text) {
      trace.push_back({event.time, history.hosts.at(raw(event.host)), std::move(text), false,
                       sim::EventId{id}});
    };
    ++id;
    if (event.kind == sim::EventKind::recorded) {
      if (line_filter.passes(event, *record)) add(narrate(*record, run.plan()));
      ++record;
    } else if (event.operation == nullptr) {
      if (line_filter.passes({event.host, event.host}, event.scope, {}))
        add(words_for(event, history));
    } else if (const auto paths = paths_of[{event.scope, event.operation->hash, event.ordinal}];
               line_filter.passes({event.host, event.peer}, event.scope, paths)) {
      const bool is_idle = event.kind == sim::EventKind::arrived &&
                           idle_moves.contains({event.scope, event.operation->hash, event.ordinal});
      add(words_for(event, history) + paths_text(paths) + (is_idle ? ", without effect" : ""));
    }
  }
  return trace;
}

Story points_of(const faults::Run& run, const TraceFilter& filter) {
  const sim::History& history = run.outcome.history;
  Story lines;
  for (const sim::PassedPoint& point : std::span(history.points).first(run.points_before_calm)) {
    if (!LineFilter{filter, history}.passes({point.caller, point.callee}, point.scope, point.paths))
      continue;
    lines.push_back({point.time, history.hosts.at(raw(point.caller)),
                     point_text(faults::PointName::of(point, history)), false, point.after});
  }
  return lines;
}

std::string first_difference(const faults::Run& first, const faults::Run& second) {
  const auto& left = first.outcome.history.events;
  const auto& right = second.outcome.history.events;
  const auto same = [](const sim::Event& a, const sim::Event& b) { return a.digest == b.digest; };
  const auto position = static_cast<std::size_t>(
      std::mismatch(left.begin(), left.end(), right.begin(), right.end(), same).first -
      left.begin());
  const auto event_of = [&](const faults::Run& run) -> std::string {
    const Story trace = trace_of(run, {.skipped_events = position, .most_events = 1});
    if (trace.empty()) return "the run has ended";
    const StoryLine& line = trace.front();
    return fmt::format("{:.6f}s  {}  {}", sim::in_seconds(line.time.time_since_epoch()), line.host,
                       line.text);
  };
  return fmt::format("two runs differ from event {} on\nfirst:  {}\nsecond: {}", position + 1,
                     event_of(first), event_of(second));
}

}  // namespace revenant::reports
