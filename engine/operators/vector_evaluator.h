#pragma once

#include <vector>

#include "engine/operators/core/failure.h"
#include "model/data/page.h"
#include "model/sql/expression.h"

namespace revenant::engine {

/// Evaluates `expression` for all the rows of `page`, a column at a time.
[[nodiscard]] Fallible<model::Column> evaluate(const model::Expression& expression,
                                               const model::Page& page);

/// The rows of `page` for which `predicate` is true.
[[nodiscard]] Fallible<std::vector<model::RowIndex>> rows_where(const model::Expression& predicate,
                                                                const model::Page& page);

/// A page with a column for each of `expressions`.
[[nodiscard]] Fallible<model::Page> project(const std::vector<model::Expression>& expressions,
                                            const model::Page& page);

}  // namespace revenant::engine
