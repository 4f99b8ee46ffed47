#include <fmt/format.h>

#include "reports/story/story.h"

namespace revenant::reports {

StoryLine last_chance(const sim::History& history, const properties::Violation& violation) {
  const sim::PassedPoint* last = nullptr;
  std::vector<std::string_view> calls;
  for (const sim::PassedPoint& point : history.points) {
    if (!history.scopes.at(raw(point.scope)).starts_with("janitor")) continue;
    last = &point;
    if (std::ranges::count(calls, point.operation->name) == 0)
      calls.push_back(point.operation->name);
  }
  if (last == nullptr)
    return {history.events.back().time, history.hosts.at(raw(history.events.back().host)),
            "the run ends, and " + violation.message, true, sim::EventId{history.events.size()}};
  return {last->time, history.hosts.at(raw(last->caller)),
          fmt::format("the janitor's last pass ends, having called only {}; {}",
                      fmt::join(calls, ", "), violation.message),
          true, sim::EventId{std::min<std::uint64_t>(raw(last->after) + 1, history.events.size())}};
}

}  // namespace revenant::reports
