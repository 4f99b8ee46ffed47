#include "reports/story/trace.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "reports/story/narration.h"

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

}  // namespace

Story trace_of(const faults::Run& run) {
  const sim::History& history = run.outcome.history;
  const faults::Plan& plan = run.plan();
  Story trace;
  auto record = history.records.begin();
  for (const sim::Event& event : history.events) {
    trace.push_back({event.time, history.hosts.at(raw(event.host)),
                     event.kind == sim::EventKind::recorded ? narrate(*record++, plan)
                                                            : words_for(event, history)});
  }
  return trace;
}

std::string first_difference(const faults::Run& first, const faults::Run& second) {
  const auto& left = first.outcome.history.events;
  const auto& right = second.outcome.history.events;
  const auto same = [](const sim::Event& a, const sim::Event& b) { return a.digest == b.digest; };
  const auto position = static_cast<std::size_t>(
      std::mismatch(left.begin(), left.end(), right.begin(), right.end(), same).first -
      left.begin());
  const auto event_of = [&](const faults::Run& run) -> std::string {
    const Story trace = trace_of(run);
    if (position == trace.size()) return "the run has ended";
    const StoryLine& line = trace[position];
    return fmt::format("{:.6f}s  {}  {}", sim::in_seconds(line.time.time_since_epoch()), line.host,
                       line.text);
  };
  return fmt::format("two runs differ from event {} on\nfirst:  {}\nsecond: {}", position + 1,
                     event_of(first), event_of(second));
}

}  // namespace revenant::reports
