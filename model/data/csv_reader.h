#pragma once

#include <string>

#include "model/data/page.h"

namespace revenant::model {

inline constexpr std::size_t kMostRows = 20'000'000;

/// Reads a CSV file's bytes: a header, then rows. The encoding and the delimiter (comma, semicolon,
/// tab or bar) are detected. An empty field or an unquoted `NA` is NULL. Columns that are not
/// `declared` get the type that fits all their values. Throws `InputError` with line and column.
[[nodiscard]] Table read_csv(std::string bytes, const Schema& declared = {});

}  // namespace revenant::model
