#pragma once

#include "scenarios/query/scenario.h"
#include "tests/conformance/random_queries.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {

/// The text of a scenario that runs `statements` over `tables`, with random layouts, settings,
/// store and cluster. The tables are written to `folder` as CSV files.
[[nodiscard]] std::string random_scenario(sim::Random& random, const NamedTables& tables,
                                          const std::vector<std::string>& statements,
                                          ScratchFolder& folder);

[[nodiscard]] scenarios::Scenario read_scenario_text(const std::string& text,
                                                     const ScratchFolder& folder);

/// How many random queries to try: `usual`, unless REVENANT_QUERIES says otherwise.
[[nodiscard]] std::uint64_t query_count(std::uint64_t usual);

}  // namespace revenant::testing
