#pragma once

#include "engine/operators/core/failure.h"
#include "model/data/column.h"
#include "model/sql/expression.h"

/// The operations whose result is NULL wherever an operand is, each over whole columns.
namespace revenant::engine::kernels {

[[nodiscard]] Fallible<model::Column> arithmetic(model::Expression::Kind kind, model::Type result,
                                                 const model::Column& left,
                                                 const model::Column& right);
[[nodiscard]] model::Column comparison(model::Expression::Kind kind, const model::Column& left,
                                       const model::Column& right);

/// `escape` is one character, or none.
[[nodiscard]] Fallible<model::Column> like(const model::Column& text, const model::Column& pattern,
                                           std::string_view escape);

/// NOT, a minus sign, a cast or `fit_integer`.
[[nodiscard]] Fallible<model::Column> unary(const model::Expression& expression,
                                            const model::Column& operand);

}  // namespace revenant::engine::kernels
