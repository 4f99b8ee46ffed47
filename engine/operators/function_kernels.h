#pragma once

#include <vector>

#include "engine/operators/core/failure.h"
#include "model/data/column.h"
#include "model/sql/expression.h"

namespace revenant::engine::kernels {

/// A scalar function over whole columns. Its result is NULL wherever an argument is.
[[nodiscard]] Fallible<model::Column> function(const model::Expression& call,
                                               const std::vector<model::Column>& arguments);

}  // namespace revenant::engine::kernels
