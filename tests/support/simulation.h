#pragma once

#include <string>
#include <vector>

#include "model/protocol/facts.h"
#include "reports/summary.h"
#include "scenarios/query/scenario.h"

namespace revenant::testing {

/// Arguments of `--set`.
using Assignments = std::vector<std::string>;

/// One run of the engine, and questions about it.
struct QueryRun : faults::Run {
  [[nodiscard]] bool job_succeeded() const { return outcome.jobs_succeeded == 1; }
  [[nodiscard]] bool hit(std::string_view probe) const;

  /// "property: message" for each.
  [[nodiscard]] std::vector<std::string> violations() const;

  /// The attempts that reached `step`, such as "3.1", in order.
  [[nodiscard]] std::vector<std::string> attempts(model::AttemptStep step, int unit) const;

  /// What each coordinator reported: "succeeded", "aborted: …" or "in doubt: …".
  [[nodiscard]] std::vector<std::string> endings() const;

  /// The output table as CSV.
  [[nodiscard]] const std::string& table() const { return outcome.artifacts.at(0).content; }
};

[[nodiscard]] const scenarios::Registry& built_in_registry();

/// The shipped orders scenario: 8 buckets, and unit n on worker n mod 4.
[[nodiscard]] scenarios::Scenario orders(const Assignments& assignments = {},
                                         const scenarios::Registry& registry = built_in_registry());

/// Runs `scenario` under exactly `plan`, and fails the test if a fault of it does not strike.
[[nodiscard]] QueryRun simulate(scenarios::Scenario scenario, faults::Plan plan = {});

/// Runs seeds 1 to `seeds` under the scenario's own profile, in worker processes.
[[nodiscard]] reports::Summary sweep_of(const scenarios::Scenario& scenario, std::uint64_t seeds);

/// "property: message" for each finding, and "kind: message" for each breakage.
[[nodiscard]] std::vector<std::string> troubles_in(const reports::Summary& summary);

}  // namespace revenant::testing
