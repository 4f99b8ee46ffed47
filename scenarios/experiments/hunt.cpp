#include "scenarios/experiments/hunt.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/config/bugs/every_bug.h"
#include "faults/input/bad_input.h"
#include "scenarios/campaign/case_files.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/runner/console.h"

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

/// Runs the seeds of `sweep_options` in order until one breaks `property`, and shrinks that one.
/// The result does not depend on the number of processes.
FirstBreach first_breach(const Inputs& inputs, const std::string& property,
                         SweepOptions sweep_options, const TriageOptions& triage_options) {
  const faults::SeedRange all = sweep_options.seeds;
  FirstBreach result;
  while (result.runs < all.count && !sweep_options.interrupted()) {
    // Few runs are wasted past the first breach, and few processes before it.
    sweep_options.seeds = {
        all.first + result.runs,
        std::min(all.count - result.runs, 4 * sweep_options.jobs + result.runs / 4)};
    reports::Summary summary = sweep(inputs, sweep_options);
    auto finding = summary.findings.extract(property);
    for (const reports::RunError& run_error : summary.run_errors) {
      if (finding && run_error.seed > finding.mapped().seed) continue;
      if (run_error.kind == faults::Symptom::kRefusal) throw faults::BadInput(run_error.message);
      if (!result.run_error || rank_of(run_error) < rank_of(*result.run_error))
        result.run_error = run_error;
    }
    if (!finding) {
      result.runs += summary.runs;
      continue;
    }
    reports::Summary one;
    one.findings.insert(std::move(finding));
    triage(one, inputs, triage_options);
    result.finding = one.findings.at(property);
    result.runs = raw(result.finding->seed) - all.first + 1;
    break;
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
  SweepOptions sweep_options = request.sweep_options({request.first_seed, request.most_runs});
  const std::string property(bug.property);
  std::vector<std::string> pinned = bug.needs;
  pinned.insert(pinned.end(), request.assignments.begin(), request.assignments.end());
  pinned.push_back(fmt::format("bugs={}", bug.name));
  const Inputs inputs = [&](sim::Seed seed) { return fuzzed_input(seed, pinned, registry); };
  auto [runs, finding, run_error] =
      first_breach(inputs, property, sweep_options, request.triage_options());
  if (!finding) return {.bug = &bug, .runs = runs, .run_error = run_error};
  const std::uint64_t seed = raw(finding->seed);
  pinned.pop_back();
  sweep_options.seeds = {seed, 1};
  if (!request.assignments.empty() && sweep(inputs, sweep_options).findings.contains(property))
    throw faults::BadInput("with these --set, seed {} breaks {} without {} too", seed, property,
                           bug.name);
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
