#include <algorithm>

#include <fmt/format.h>

#include "engine/config/bugs/every_bug.h"
#include "faults/input/bad_input.h"
#include "reports/formats/bug_formats.h"
#include "scenarios/cli/case_files.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/experiments/first_breach.h"
#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/runner/checked_run.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

constexpr std::uint64_t kUsualHuntRuns = 10'000;

sim::Catalog<sim::Bug> bugs_named(const std::vector<std::string>& names) {
  sim::Catalog<sim::Bug> all = engine::every_bug();
  std::vector<std::string> known;
  for (const sim::Bug* bug : all) known.emplace_back(bug->name);
  for (const std::string& name : names) {
    if (std::find(known.begin(), known.end(), name) == known.end())
      throw faults::BadInput(
          fmt::format("unknown bug \"{}\"; {}", name, faults::suggest_name(name, known)));
  }
  std::erase_if(all, [&](const sim::Bug* bug) {
    return !names.empty() && std::find(names.begin(), names.end(), bug->name) == names.end();
  });
  return all;
}

/// The user's `assignments` may neither choose bugs nor take `bug` out of its habitat.
void check_fit(const sim::BugSpec& bug, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    if (assignment.starts_with("bugs="))
      throw faults::BadInput("--set bugs: a hunt turns each bug on alone; name them after --hunt");
    if (assignment.starts_with("check=") && assignment.find(bug.property) == std::string::npos)
      throw faults::BadInput(fmt::format("--set {}: that leaves out {}, which {} breaks",
                                         assignment, bug.property, bug.name));
    for (const std::string& needed : bug.habitat) {
      if (assignment.starts_with(needed.substr(0, needed.find('=') + 1)) && assignment != needed &&
          !needed.ends_with("{}"))
        throw faults::BadInput(fmt::format("--set {}: {} needs {}; name other bugs after --hunt",
                                           assignment, bug.name, needed));
    }
  }
}

/// The search is `fuzz`, with the switch and its habitat pinned as a user would pin them.
reports::Catch hunt_for(const sim::BugSpec& bug, SweepOptions pace, const Arguments& arguments,
                        const Registry& registry) {
  const std::string property(bug.property);
  std::vector<std::string> pinned = bug.habitat;
  pinned.insert(pinned.end(), arguments.assignments.begin(), arguments.assignments.end());
  pinned.push_back(fmt::format("bugs={}", bug.name));
  const Inputs inputs = [&](sim::Seed seed) { return fuzzed_input(seed, pinned, registry); };
  auto [runs, finding, breakage] = first_breach(inputs, property, pace, parse_pursuit(arguments));
  if (!finding) return {.bug = &bug, .runs = runs, .breakage = breakage};
  const std::uint64_t seed = raw(finding->seed);
  pinned.pop_back();
  pace.seeds = {seed, 1};
  if (!arguments.assignments.empty() && sweep(inputs, pace).findings.contains(property))
    throw faults::BadInput(fmt::format("with these --set, seed {} breaks {} without {} too", seed,
                                       property, bug.name));
  save_evidence(finding->evidence, fmt::format("{}-{}", bug.name, seed), false, arguments);
  return {&bug,
          true,
          runs,
          seed,
          finding->evidence.faults(),
          finding->message,
          finding->evidence.case_path,
          breakage};
}

// A bug may trip an assertion on its way to being found, but none makes a run nondeterministic.
reports::ExitStatus status_of(const reports::Hunt& hunt) {
  using enum reports::ExitStatus;
  const auto any = [&](const auto& holds) {
    return std::any_of(hunt.catches.begin(), hunt.catches.end(), holds);
  };
  if (hunt.interrupted) return interrupted;
  if (any([](const reports::Catch& each) {
        return each.breakage && (!each.found || each.breakage->kind == kNondeterminism);
      }))
    return broken;
  return any([](const reports::Catch& each) { return !each.found; }) ? violation : as_expected;
}

}  // namespace

CommandResult bugs_command(const Arguments& arguments, const Registry& registry) {
  const sim::Catalog<sim::Bug> bugs = bugs_named(arguments.bugs);
  if (!arguments.hunt)
    return {arguments.json ? reports::bugs_json(bugs) : reports::bugs_text(bugs)};

  const std::uint64_t runs =
      arguments.runs ? parse_number("--runs", *arguments.runs, 1, UINT32_MAX) : kUsualHuntRuns;
  reports::Hunt hunt{
      build_commit(),
      arguments.seed ? parse_number("--seed", *arguments.seed, 0, UINT64_MAX - runs) : 1, runs};
  const SweepOptions pace = parse_pace(arguments, {hunt.first_seed, runs});
  std::ignore = parse_pursuit(arguments);
  for (const sim::Bug* bug : bugs) check_fit(bug->spec, arguments.assignments);
  check_writable(arguments.out);
  const InterruptTrap trap;
  ProgressBar bar(bugs.size(), std::nullopt);
  for (const sim::Bug* bug : bugs) {
    bar.show_step(hunt.catches.size(), std::string(bug->name));
    hunt.catches.push_back(hunt_for(bug->spec, pace, arguments, registry));
  }
  hunt.interrupted = InterruptTrap::sprung();
  return {arguments.json ? reports::hunt_json(hunt) : reports::hunt_text(hunt), status_of(hunt)};
}

}  // namespace revenant::scenarios
