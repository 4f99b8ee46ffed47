#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "faults/input/json_document.h"
#include "reports/results/matrix.h"
#include "scenarios/experiments/subjects.h"
#include "scenarios/runner/triage.h"

namespace revenant::scenarios {

/// The runs of one scenario.
struct Search {
  std::string scenario;  ///< As it was given to `CellSearcher::load`.
  std::shared_ptr<const faults::Input> input;
  reports::Variant variant;
  reports::Summary summary{};
  std::size_t depth = 0;  ///< Of an exhaustive search that ran to its end; zero for seeds.
  enum class Kind : std::uint8_t { known_case, placements, seeds } kind = Kind::seeds;
};

/// Searches scenarios for the cells of a table.
struct CellSearcher {
  [[nodiscard]] Search search_seeds(const faults::Json& scenario, const reports::Variant& variant,
                                    faults::SeedRange seeds) const;

  /// Every placement of up to `depth` faults. With `victims`, only hosts of that role are struck.
  [[nodiscard]] Search search_placements(const faults::Json& scenario,
                                         const reports::Variant& variant, std::size_t depth,
                                         const std::string& victims = "") const;

  /// The one run of `known`, with the policy and the names of `variant`.
  [[nodiscard]] Search search_known_case(const KnownCase& known,
                                         const reports::Variant& variant) const;

  /// How any of `properties` was broken in `searches`, if one was. The case with the fewest faults
  /// is saved under `stem`, and checks only the property that it breaks; one from a seed is shrunk
  /// first, if that is allowed.
  [[nodiscard]] std::optional<reports::Breach> breach_in(const std::vector<Search>& searches,
                                                         const std::vector<std::string>& properties,
                                                         const std::string& stem,
                                                         bool may_shrink) const;

  /// Reads a scenario. Throws `BadInput`.
  std::function<std::shared_ptr<const faults::Input>(const faults::Json&)> load;
  /// Writes a case and its page under a name like `stem`, and notes their paths.
  std::function<void(const std::string& stem, reports::Evidence&)> save;
  SweepOptions sweep_options;
  TriageOptions triage_options;
};

/// Adds the digests of `searches` to `matrix`, and a line for each in which a run gave no verdict.
void account_for(const std::vector<Search>& searches, const std::string& subject,
                 reports::Matrix& matrix);

}  // namespace revenant::scenarios
