#include "scenarios/runner/replay.h"

#include <algorithm>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "reports/formats/chrome_trace.h"
#include "reports/html/failure_page.h"
#include "reports/story/trace.h"
#include "scenarios/runner/checked_run.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

std::string refusal_of(const ReplayOptions& options, const sim::History& history) {
  const auto& host = options.filter.host;
  if (host && std::find(history.hosts.begin(), history.hosts.end(), *host) == history.hosts.end())
    return fmt::format("--host: this run has no host \"{}\"; {}", *host,
                       faults::suggest_name(*host, history.hosts));
  if (raw(options.stop_at) > history.event_count)
    return fmt::format("--stop-at: this run has only {} events", history.event_count);
  return "";
}

Parcel replay_here(const faults::Workload& workload, const ReplayOptions& options) {
  Parcel parcel;
  parcel.summary.list(workload.vocabulary());
  auto run =
      run_checked(workload,
                  {.seed = options.seed,
                   .twice = true,
                   .given = options.stored,
                   .watch = {.stop_at = options.stop_at, .wants_exhibits = options.wants_portrait}},
                  parcel.summary);
  if (!run) return parcel;
  const auto& violations = run->outcome.violations;
  auto told = std::find_if(violations.begin(), violations.end(),
                           [&](const auto& each) { return each.property == options.property; });
  if (told == violations.end()) told = violations.begin();
  const properties::Violation* violation = violations.empty() ? nullptr : &*told;
  if (violation != nullptr) parcel.headline = violation->property;
  parcel.refusal = refusal_of(options, run->outcome.history);
  switch (options.view) {
    case ReplayOptions::View::story: parcel.story = reports::tell_story(*run, violation); break;
    case ReplayOptions::View::events: parcel.story = reports::trace_of(*run, options.filter); break;
    case ReplayOptions::View::points:
      parcel.story = reports::points_of(*run, options.filter);
      break;
  }
  if (options.wants_portrait) parcel.portrait = reports::portray(*run, violation);
  if (options.wants_chrome_trace) parcel.chrome_trace = reports::chrome_trace(*run);
  parcel.artifacts = std::move(run->outcome.artifacts);
  return parcel;
}

}  // namespace

Parcel replay(const faults::Workload& workload, const ReplayOptions& options) {
  if (options.in_process) return replay_here(workload, options);
  const auto [reply, death] =
      run_in_child([&] { return pack(replay_here(workload, options)); }, options.hang_after);
  if (!death) return unpack(reply);
  Parcel parcel;
  parcel.summary.add({options.seed, death->kind, death->message});
  return parcel;
}

}  // namespace revenant::scenarios
