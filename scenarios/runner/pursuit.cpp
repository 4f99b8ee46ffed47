#include "scenarios/runner/pursuit.h"

#include "faults/plan/case_file.h"
#include "reports/html/failure_page.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {
namespace {

using faults::Symptom;

/// While a hang is shrunk, a run counts as hung after this. The result must then hang in earnest.
constexpr std::chrono::microseconds kBriefPatience = std::chrono::seconds(2);

/// Shrinks `specimen` in place if it can, and notes in `evidence` how that went.
void try_to_shrink(faults::Specimen& specimen, const Symptom& symptom,
                   const PursuitOptions& options, reports::Evidence& evidence) {
  if (options.shrink_runs == 0 || options.interrupted() || symptom.kind == Symptom::kProgram ||
      options.shrinks_only.value_or(symptom.kind) != symptom.kind)
    return;
  const auto patience = symptom.kind == Symptom::kHang
                            ? std::min(options.hang_after, kBriefPatience)
                            : options.hang_after;
  const auto shrunk =
      faults::shrink(specimen, symptom,
                     {[&](const faults::Specimen& each) { return probe(each, patience); },
                      options.shrink_runs, options.interrupted});
  evidence.recurs = shrunk.has_value();
  if (!shrunk || (patience != options.hang_after &&
                  !symptom.shows_in(probe(shrunk->specimen, options.hang_after))))
    return;
  specimen = shrunk->specimen;
  evidence.shrinkage = shrunk->shrinkage;
}

void write_up(reports::Evidence& evidence, const faults::Specimen& specimen,
              const std::string& kind, const std::string& digest, const PursuitOptions& options) {
  evidence.run = specimen.run;
  evidence.case_text =
      faults::write_case({specimen.run, kind, digest, options.build, evidence.shrinkage},
                         specimen.input->text().value());
}

void pursue_finding(const std::string& property, reports::Finding& finding, const Inputs& inputs,
                    const PursuitOptions& options) {
  reports::Evidence& evidence = finding.evidence;
  faults::Specimen specimen{inputs(finding.seed), evidence.run.value()};
  try_to_shrink(specimen, {property, finding.message}, options, evidence);
  Parcel told = replay(*specimen.input->build(), {.seed = specimen.run.seed,
                                                  .stored = specimen.run,
                                                  .property = property,
                                                  .hang_after = options.hang_after,
                                                  .wants_portrait = true});
  if (told.headline == property) {
    finding.message = told.summary.findings.at(property).message;
    evidence.story = std::move(told.story);
    evidence.portrait = std::move(told.portrait);
  }
  write_up(evidence, specimen, property, faults::format_digest(told.summary.digest), options);
}

void pursue_breakage(reports::Breakage& breakage, const Inputs& inputs,
                     const PursuitOptions& options) {
  reports::Evidence& evidence = breakage.evidence;
  const auto input = inputs(breakage.seed);
  faults::Specimen specimen{input, evidence.run
                                       ? *evidence.run
                                       : recover_case(*input, breakage.seed, options.hang_after)};
  try_to_shrink(specimen, {breakage.kind, breakage.message}, options, evidence);
  write_up(evidence, specimen, breakage.kind, "", options);
  evidence.portrait = reports::portray_breakage(breakage.kind, breakage.message, specimen.run.plan);
}

}  // namespace

void pursue(reports::Summary& summary, const Inputs& inputs, const PursuitOptions& options) {
  for (auto& [property, finding] : summary.findings)
    pursue_finding(property, finding, inputs, options);
  std::vector<Symptom> pursued;
  for (reports::Breakage& breakage : summary.breakages) {
    const Symptom symptom{breakage.kind, breakage.message};
    if (!Symptom::is_breakage(breakage.kind) || options.interrupted() ||
        std::any_of(pursued.begin(), pursued.end(),
                    [&](const Symptom& each) { return each.is_like(symptom); }))
      continue;
    pursued.push_back(symptom);
    pursue_breakage(breakage, inputs, options);
  }
}

}  // namespace revenant::scenarios
