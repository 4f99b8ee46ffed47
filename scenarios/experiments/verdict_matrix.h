#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "scenarios/experiments/cell_search.h"
#include "scenarios/experiments/subjects.h"

namespace revenant::scenarios {

struct MatrixBudget {
  std::uint64_t seeds = 2000;  ///< For each cell, shared among its variants.
  std::size_t depth = 1;       ///< For each variant.
};

/// Searches one committer on one store for a breach of each of `properties`, and of the conditions
/// that docs/commands.md lists, and measures what its commits cost. Of `type` it asks only which
/// overwrites it takes on. The row is left out if it is interrupted.
void add_matrix_row(const CellSearcher& searcher, const Pairing& pairing,
                    const engine::CommitterType& type,
                    const std::vector<reports::Variant>& variants,
                    const std::vector<std::string>& properties, const MatrixBudget& budget,
                    reports::Matrix& matrix);

/// Finds by experiment, on S3, the nine attributes by which "A Zero-Rename Committer" compares
/// committers. `names` are the kinds of file name to try. The lab's scenarios must be able to check
/// `properties::step_properties`. Nothing is added if it is interrupted.
void add_attributes(const CellSearcher& searcher, const std::string& committer,
                    const std::vector<std::string>& names, reports::Matrix& matrix);

}  // namespace revenant::scenarios
