#include "scenarios/runner/replay.h"

#include <algorithm>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "reports/formats/chrome_trace.h"
#include "reports/html/pages.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/wire.h"

namespace revenant::reports {
REVENANT_FIELDS(scenarios::ReplayResult, summary, headline, story, artifacts, refusal, page_body,
                chrome_trace)
}  // namespace revenant::reports

namespace revenant::scenarios {
namespace {

std::string refusal_of(const ReplayOptions& options, const sim::History& history) {
  const auto& host = options.filter.host;
  if (host && std::ranges::find(history.hosts, *host) == history.hosts.end())
    return fmt::format("--host: this run has no host \"{}\"; {}", *host,
                       faults::suggest_name(*host, history.hosts));
  if (raw(options.stop_at) > history.event_count)
    return fmt::format("--stop-at: this run has only {} events", history.event_count);
  return "";
}

ReplayResult replay_here(const faults::Workload& workload, const ReplayOptions& options) {
  ReplayResult result;
  result.summary.list(workload.inventory());
  auto run = run_checked(
      workload, {.seed = options.seed, .twice = true, .given = options.stored}, result.summary,
      {.stop_at = options.stop_at, .wants_page_details = options.wants_page_body});
  if (!run) return result;
  const auto& violations = run->outcome.violations;
  auto told = std::ranges::find(violations, options.property, &properties::Violation::property);
  if (told == violations.end()) told = violations.begin();
  const properties::Violation* violation = violations.empty() ? nullptr : &*told;
  if (violation != nullptr) result.headline = violation->property;
  result.refusal = refusal_of(options, run->outcome.history);
  switch (options.view) {
    case ReplayOptions::View::story: result.story = reports::tell_story(*run, violation); break;
    case ReplayOptions::View::events: result.story = reports::trace_of(*run, options.filter); break;
    case ReplayOptions::View::points:
      result.story = reports::points_of(*run, options.filter);
      break;
  }
  if (options.wants_page_body) result.page_body = reports::render_run(*run, violation);
  if (options.wants_chrome_trace) result.chrome_trace = reports::chrome_trace(*run);
  result.artifacts = std::move(run->outcome.artifacts);
  return result;
}

}  // namespace

ReplayResult replay(const faults::Workload& workload, const ReplayOptions& options) {
  if (options.in_process) return replay_here(workload, options);
  const auto [reply, death] =
      run_in_child([&] { return pack(replay_here(workload, options)); }, options.hang_after);
  if (!death) return unpack<ReplayResult>(reply);
  ReplayResult result;
  result.summary.add({options.seed, death->kind, death->message});
  return result;
}

}  // namespace revenant::scenarios
