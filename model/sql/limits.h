#pragma once

#include <cstddef>

namespace revenant::model::sql {

/// Tables and subqueries in a statement, with those of a WITH query at each use. It bounds a plan's
/// size, and its depth on a fiber's small stack.
inline constexpr std::size_t kMostRelations = 100;

/// Tokens in a string. libpg_query recurses once for each level of nesting, and a chain of
/// operators nests.
inline constexpr std::size_t kMostTokens = 10'000;

}  // namespace revenant::model::sql
