#include "scenarios/runner/replay.h"

#include <algorithm>

#include "reports/story/trace.h"
#include "scenarios/runner/checked_run.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {
namespace {

Parcel replay_here(const faults::Workload& workload, const ReplayOptions& options) {
  Parcel parcel;
  parcel.summary.list(workload.vocabulary());
  const auto choose = [&] {
    return options.stored ? *options.stored : workload.choose(options.seed);
  };
  auto run = run_checked(workload, options.seed, choose, true, parcel.summary);
  if (!run) return parcel;
  const auto& violations = run->outcome.violations;
  auto told = std::find_if(violations.begin(), violations.end(),
                           [&](const auto& each) { return each.property == options.property; });
  if (told == violations.end()) told = violations.begin();
  const sim::Violation* violation = violations.empty() ? nullptr : &*told;
  if (violation != nullptr) parcel.headline = violation->property;
  parcel.story =
      options.every_event ? reports::trace_of(*run) : reports::tell_story(*run, violation);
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
