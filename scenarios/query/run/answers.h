#pragma once

#include <functional>
#include <vector>

#include "properties/core/obligation.h"
#include "scenarios/query/load/query_scenario.h"

namespace revenant::scenarios {

/// What each job gives if all succeed. `files` are those of the scenario's tables. Throws
/// `BadInput` if an answer is too large.
[[nodiscard]] std::vector<properties::Answer> answers_of(const QueryScenario& scenario,
                                                         const properties::StoredFiles& files);

[[nodiscard]] bool reads_hidden_column(const model::Statement& statement,
                                       const model::Catalog& catalog);

/// The answer of `statement`, if `rows_of` gives each table that it reads.
using TableSource = std::function<tl::expected<model::Page, std::string>(const model::TableInfo&)>;
[[nodiscard]] properties::Answer answer_over(const TableSource& rows_of,
                                             const model::Statement& statement,
                                             const model::Catalog& catalog);

}  // namespace revenant::scenarios
