#pragma once

#include <string>
#include <vector>

#include "model/protocol/facts.h"
#include "properties/core/obligation.h"
#include "reports/results/summary.h"
#include "scenarios/query/load/query_scenario.h"

namespace revenant::testing {

/// Arguments of `--set`.
using Assignments = std::vector<std::string>;

/// One run of the engine, and questions about it.
struct QueryRun : faults::Run {
  [[nodiscard]] bool job_succeeded() const {
    return outcome.jobs_succeeded > 0 && outcome.jobs_failed == 0;
  }
  [[nodiscard]] bool hit(std::string_view probe) const;

  /// "property: message" for each.
  [[nodiscard]] std::vector<std::string> violations() const;

  /// The attempts that reached `step`, such as "3.1", in order.
  [[nodiscard]] std::vector<std::string> attempts(model::AttemptStep step, int unit) const;

  /// What each coordinator reported: "succeeded", "aborted: …" or "in doubt: …".
  [[nodiscard]] std::vector<std::string> endings() const;

  /// The steps of the sections, such as "started 2", in order.
  [[nodiscard]] std::vector<std::string> section_steps() const;
  /// The files that the run made and left, on any store. With `until_job_ends`, when the first job
  /// ends.
  [[nodiscard]] properties::StoredFiles files_written(bool until_job_ends = false) const;
  /// An output table as CSV; by default, the one whose name comes last.
  [[nodiscard]] std::string table(const std::string& name = "") const;
};

[[nodiscard]] const scenarios::Registry& built_in_registry();

/// The shipped orders scenario: 8 buckets, and unit n on worker n mod 4.
[[nodiscard]] scenarios::QueryScenario orders(
    const Assignments& assignments = {}, const scenarios::Registry& registry = built_in_registry());

/// A scenario of the library.
[[nodiscard]] scenarios::QueryScenario library_scenario(
    const std::string& name, const Assignments& assignments = {},
    const scenarios::Registry& registry = built_in_registry());

/// A scenario that names no file.
[[nodiscard]] scenarios::QueryScenario read_scenario_text(const std::string& text);

/// How many random queries to try: `usual`, unless REVENANT_QUERIES says otherwise.
[[nodiscard]] std::uint64_t query_count(std::uint64_t usual);

/// Runs `scenario` under exactly `plan`, and fails the test if a fault of it does not strike.
[[nodiscard]] QueryRun simulate(scenarios::QueryScenario scenario, faults::Plan plan = {});

/// Runs `seeds` seeds under the scenario's own profile, in worker processes.
[[nodiscard]] reports::Summary sweep_of(const scenarios::QueryScenario& scenario,
                                        std::uint64_t seeds, std::uint64_t first_seed = 1);

/// "property: message" for each finding, and "kind: message" for each run error.
[[nodiscard]] std::vector<std::string> troubles_in(const reports::Summary& summary);

}  // namespace revenant::testing
