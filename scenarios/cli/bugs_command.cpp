#include <algorithm>

#include <fmt/format.h>

#include "engine/bugs/every_bug.h"
#include "faults/plan/bad_input.h"
#include "reports/formats/bug_formats.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/experiments/first_breach.h"
#include "scenarios/query/random/fuzz_input.h"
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

/// The search is `fuzz`, with the switch and its habitat pinned as a user would pin them.
reports::Catch hunt_for(const sim::BugSpec& bug, const SweepOptions& pace,
                        const Arguments& arguments, const Registry& registry) {
  std::vector<std::string> pinned = bug.habitat;
  pinned.insert(pinned.end(), arguments.assignments.begin(), arguments.assignments.end());
  pinned.push_back(fmt::format("bugs={}", bug.name));
  const auto [runs, finding] =
      first_breach([&](sim::Seed seed) { return fuzzed_input(seed, pinned, registry); },
                   std::string(bug.property), pace, parse_pursuit(arguments));
  if (!finding) return {&bug, false, runs};
  return {&bug,
          true,
          runs,
          raw(finding->seed),
          finding->evidence.faults(),
          finding->message,
          save_case(arguments.out, fmt::format("{}-{}", bug.name, raw(finding->seed)),
                    finding->evidence.case_text)};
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
  for (const std::string& assignment : arguments.assignments) {
    if (assignment.starts_with("bugs="))
      throw faults::BadInput("--set bugs: a hunt turns each bug on alone; name them after --hunt");
  }
  check_writable(arguments.out);
  const InterruptTrap trap;
  ProgressBar bar(bugs.size(), std::nullopt);
  for (auto bug = bugs.begin(); bug != bugs.end() && !InterruptTrap::sprung(); ++bug) {
    bar.show_step(hunt.catches.size(), std::string((*bug)->name));
    hunt.catches.push_back(hunt_for((*bug)->spec, pace, arguments, registry));
  }
  hunt.interrupted = InterruptTrap::sprung();
  using enum reports::ExitStatus;
  const bool has_all = std::all_of(hunt.catches.begin(), hunt.catches.end(),
                                   [](const reports::Catch& each) { return each.found; });
  const reports::ExitStatus verdict = has_all ? as_expected : violation;
  return {arguments.json ? reports::hunt_json(hunt) : reports::hunt_text(hunt),
          hunt.interrupted ? interrupted : verdict};
}

}  // namespace revenant::scenarios
