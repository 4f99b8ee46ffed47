#include "scenarios/runner/triage.h"

#include "faults/plan/case_file.h"
#include "reports/html/pages.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {
namespace {

using faults::Symptom;

/// While a hang is shrunk, a run counts as hung after this. The result must then hang in earnest.
constexpr std::chrono::microseconds kBriefHangAfter = std::chrono::seconds(2);

/// Shrinks `reproducer` in place if it can, and notes in `evidence` how that went.
void try_to_shrink(faults::Reproducer& reproducer, const Symptom& symptom,
                   const TriageOptions& options, reports::Evidence& evidence) {
  if (options.shrink_runs == 0 || options.interrupted() || symptom.kind == Symptom::kProgram)
    return;
  const auto hang_after = symptom.kind == Symptom::kHang
                              ? std::min(options.hang_after, kBriefHangAfter)
                              : options.hang_after;
  const auto shrunk =
      faults::shrink(reproducer, symptom,
                     {[&](const faults::Reproducer& each) { return probe(each, hang_after); },
                      options.shrink_runs, options.interrupted});
  evidence.recurs = shrunk.has_value();
  if (!shrunk || (hang_after != options.hang_after &&
                  !symptom.shows_in(probe(shrunk->reproducer, options.hang_after))))
    return;
  evidence.traits.has_smaller_input = shrunk->reproducer.input != reproducer.input;
  reproducer = shrunk->reproducer;
  evidence.shrinkage = shrunk->shrinkage;
}

void write_up(reports::Evidence& evidence, const faults::Reproducer& reproducer,
              const std::string& kind, const std::string& digest, const TriageOptions& options) {
  evidence.run = reproducer.run;
  evidence.case_text =
      faults::write_case({reproducer.run, kind, digest, options.build, evidence.shrinkage},
                         reproducer.input->text().value());
}

/// The case takes its place.
std::string take_scenario(reports::Evidence& evidence) {
  return std::exchange(evidence.scenario, std::nullopt).value_or("");
}

faults::Reproducer reproducer_of(std::shared_ptr<const faults::Input> input, faults::Case run) {
  if (auto pinned = input->pinned(run.seed)) input = std::move(pinned);
  return {std::move(input), std::move(run)};
}

void triage_finding(const std::string& property, reports::Finding& finding, const Inputs& inputs,
                    const TriageOptions& options) {
  reports::Evidence& evidence = finding.evidence;
  faults::Reproducer reproducer =
      reproducer_of(inputs(take_scenario(evidence)), evidence.run.value());
  try_to_shrink(reproducer, {property, finding.message}, options, evidence);
  ReplayResult told = replay(*reproducer.input->build(), {.seed = reproducer.run.seed,
                                                          .stored = reproducer.run,
                                                          .property = property,
                                                          .hang_after = options.hang_after,
                                                          .wants_page_body = true});
  if (told.headline == property) {
    finding.message = told.summary.findings.at(property).message;
    for (const auto& entry : told.summary.findings) evidence.traits.breaks.push_back(entry.first);
    evidence.story = std::move(told.story);
    evidence.page_body = std::move(told.page_body);
  }
  write_up(evidence, reproducer, property, faults::format_digest(told.summary.digest), options);
}

void triage_run_error(reports::RunError& run_error, const Inputs& inputs,
                      const TriageOptions& options) {
  reports::Evidence& evidence = run_error.evidence;
  const auto input = inputs(take_scenario(evidence));
  faults::Reproducer reproducer =
      reproducer_of(input, evidence.run ? *evidence.run
                                        : recover_case(*input, run_error.seed, options.hang_after));
  try_to_shrink(reproducer, {run_error.kind, run_error.message}, options, evidence);
  write_up(evidence, reproducer, run_error.kind, "", options);
  evidence.page_body =
      reports::render_run_error(run_error.kind, run_error.message, reproducer.run.plan);
}

}  // namespace

void triage(reports::Summary& summary, const Inputs& inputs, const TriageOptions& options) {
  for (auto& [property, finding] : summary.findings)
    triage_finding(property, finding, inputs, options);
  std::vector<Symptom> triaged;
  for (reports::RunError& run_error : summary.run_errors) {
    const Symptom symptom{run_error.kind, run_error.message};
    if (!Symptom::is_run_error(run_error.kind) || options.interrupted() ||
        std::ranges::any_of(triaged, [&](const Symptom& each) { return each.is_like(symptom); }))
      continue;
    triaged.push_back(symptom);
    triage_run_error(run_error, inputs, options);
  }
}

}  // namespace revenant::scenarios
