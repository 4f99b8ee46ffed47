#pragma once

#include "scenarios/campaign/options.h"
#include "scenarios/spec/scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

/// A scenario or a case, loaded with its workload. All of it throws `BadInput`.
struct LoadedScenario {
  LoadedScenario(ScenarioFile its_file, const WorkOptions& options, const Registry& registry,
                 LoadOptions how = {});

  /// The same for every seed, as cases in the folder `out` will hold it.
  [[nodiscard]] Inputs inputs(const std::string& out, const Registry& registry) const;

  /// Refuses a case, a system that cannot start or cannot test what it is asked to, and outputs
  /// that cannot be written.
  void require_sweep(const WorkOptions& options) const;

  /// Refuses outputs that it cannot give, that cannot be written, or that would replace `inputs` or
  /// one of its own.
  void check_outputs(const OutputFiles& files,
                     std::vector<std::filesystem::path> inputs = {}) const;

  [[nodiscard]] const System& system() const { return *scenario.system; }
  [[nodiscard]] bool needs_consent() const { return !system().needs_consent_to().empty(); }

  ScenarioFile file;
  Scenario scenario;
  std::shared_ptr<const faults::Workload> workload;
};

/// A report named `name` that judges `summary` by what `scenario` checks and expects.
[[nodiscard]] reports::Report report_on(reports::Summary summary, std::string name,
                                        const Scenario& scenario, const WorkOptions& options);

}  // namespace revenant::scenarios
