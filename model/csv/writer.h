#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/data/page.h"

namespace revenant::model {

/// What becomes of a text that a spreadsheet would run: one that begins with =, +, -, @, a tab or a
/// line break, after any spaces and apostrophes, and is no plain negative number.
enum class Formulas : std::uint8_t {
  exact,
  as_text,  ///< It gets one more apostrophe in front, so no two texts become the same.
};

struct CsvText {
  std::string text;
  std::uint64_t formulas = 0;  ///< The names and values that got an apostrophe.
};

/// A header and `rows`. NULL is an empty unquoted field; text that could pass for one, for a rule
/// or for the header is quoted.
[[nodiscard]] CsvText write_csv(const Schema& schema, const std::vector<Row>& rows,
                                Formulas formulas);
[[nodiscard]] CsvText write_csv(const Schema& schema, const Page& rows, Formulas formulas);

/// One row as a line of exact CSV, without its line break.
[[nodiscard]] std::string csv_line(const Schema& schema, const Row& row);

}  // namespace revenant::model
