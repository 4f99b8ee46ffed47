#include "scenarios/experiments/hunt.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/config/bugs/every_bug.h"
#include "faults/input/bad_input.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/episodes.h"

namespace revenant::scenarios {
namespace {

auto rank_of(const reports::RunError& run_error) {
  return std::pair(run_error.kind != faults::Symptom::kNondeterminism, run_error.seed);
}

struct FirstBreach {
  std::uint64_t runs = 0;  ///< Up to and with the finding's; or all that were made.
  std::optional<reports::Finding> finding{};
  /// The first of those runs that was nondeterministic, or else that gave no verdict.
  std::optional<reports::RunError> run_error{};
};

/// Fuzzes until a run breaks `property`. The result does not depend on the number of processes.
FirstBreach first_breach(const FuzzedScenarios& scenarios, const std::string& property,
                         const SweepOptions& sweep_options) {
  const auto seed_of_breach = [&](const reports::Summary& summary) {
    const auto found = summary.findings.find(property);
    return found == summary.findings.end() ? std::nullopt : std::optional(found->second.seed);
  };
  const reports::Summary summary =
      run_episodes(scenarios.supply(), {.last_seed = seed_of_breach}, sweep_options).summary;
  const std::optional<sim::Seed> seed = seed_of_breach(summary);
  FirstBreach result{seed ? raw(*seed) - sweep_options.seeds.first + 1 : summary.runs};
  if (seed) result.finding = summary.findings.at(property);
  for (const reports::RunError& run_error : summary.run_errors) {
    if (seed && run_error.seed > *seed) continue;
    if (run_error.kind == faults::Symptom::kRefusal) throw faults::BadInput(run_error.message);
    if (!result.run_error || rank_of(run_error) < rank_of(*result.run_error))
      result.run_error = run_error;
  }
  return result;
}

/// The user's `assignments` may neither choose bugs nor take `bug` out of its needs.
void check_fit(const sim::BugSpec& bug, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    if (assignment.starts_with("bugs="))
      throw faults::BadInput("--set bugs: a hunt turns each bug on alone; name them after --hunt");
    if (assignment.starts_with("check=") && assignment.find(bug.property) == std::string::npos)
      throw faults::BadInput("--set {}: that leaves out {}, which {} breaks", assignment,
                             bug.property, bug.name);
    for (const std::string& needed : bug.needs) {
      if (assignment.starts_with(needed.substr(0, needed.find('=') + 1)) && assignment != needed &&
          !needed.ends_with("{}"))
        throw faults::BadInput("--set {}: {} needs {}; name other bugs after --hunt", assignment,
                               bug.name, needed);
    }
  }
}

/// The search is `fuzz`, with the switch and its needs pinned as a user would pin them.
reports::HuntResult hunt_for(const sim::BugSpec& bug, const HuntRequest& request,
                             const Registry& registry) {
  const std::string property(bug.property);
  std::vector<std::string> pinned = bug.needs;
  pinned.insert(pinned.end(), request.assignments.begin(), request.assignments.end());
  const FuzzedScenarios without(pinned, registry);
  pinned.push_back(fmt::format("bugs={}", bug.name));
  const FuzzedScenarios scenarios(pinned, registry);
  auto [runs, finding, run_error] = first_breach(
      scenarios, property, request.sweep_options({request.first_seed, request.most_runs}));
  if (!finding) return {.bug = &bug, .runs = runs, .run_error = run_error};
  const std::uint64_t seed = raw(finding->seed);
  // A run without the bug is not the same run, so that search gets some more.
  const SweepOptions control =
      request.sweep_options({request.first_seed, std::min(2 * runs + 200, request.most_runs)});
  if (const auto other = request.assignments.empty()
                             ? std::nullopt
                             : first_breach(without, property, control).finding)
    throw faults::BadInput("with these --set, seed {} breaks {} without {} too", raw(other->seed),
                           property, bug.name);
  reports::Summary one;
  one.findings[property] = std::move(*finding);
  triage(
      one, [&](const std::string& text) { return scenarios.input_of(text); },
      request.triage_options());
  finding = one.findings.at(property);
  CaseFolder{request}.save(finding->evidence, fmt::format("{}-{}", bug.name, seed));
  return {&bug,
          true,
          runs,
          seed,
          finding->evidence.faults(),
          finding->message,
          finding->evidence.case_path,
          run_error};
}

}  // namespace

sim::Catalog<sim::Bug> bugs_named(const std::vector<std::string>& names) {
  sim::Catalog<sim::Bug> all = engine::every_bug();
  std::vector<std::string> known;
  for (const sim::Bug* bug : all) known.emplace_back(bug->name);
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end())
      throw faults::BadInput("unknown bug \"{}\"; {}", name, faults::suggest_name(name, known));
  }
  std::erase_if(all, [&](const sim::Bug* bug) {
    return !names.empty() && std::ranges::find(names, bug->name) == names.end();
  });
  return all;
}

reports::Hunt hunt_bugs(const sim::Catalog<sim::Bug>& bugs, const HuntRequest& request,
                        const Registry& registry) {
  for (const sim::Bug* bug : bugs) check_fit(bug->spec, request.assignments);
  check_writable(request.out);
  reports::Hunt hunt{build_commit(), request.first_seed, request.most_runs};
  const InterruptTrap trap;
  ProgressBar bar(bugs.size(), std::nullopt);
  for (const sim::Bug* bug : bugs) {
    bar.show_step(hunt.results.size(), std::string(bug->name));
    hunt.results.push_back(hunt_for(bug->spec, request, registry));
  }
  hunt.interrupted = InterruptTrap::is_triggered();
  return hunt;
}

// A bug may trip an assertion on its way to being found, but none makes a run nondeterministic.
reports::ExitStatus exit_status_of(const reports::Hunt& hunt) {
  using enum reports::ExitStatus;
  const auto any = [&](const auto& holds) { return std::ranges::any_of(hunt.results, holds); };
  if (hunt.interrupted) return interrupted;
  if (any([](const reports::HuntResult& each) {
        return each.run_error &&
               (!each.found || each.run_error->kind == faults::Symptom::kNondeterminism);
      }))
    return broken;
  return any([](const reports::HuntResult& each) { return !each.found; }) ? violation : as_expected;
}

}  // namespace revenant::scenarios
