#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/data/schema.h"

namespace revenant::model {

/// How the numbers or the dates of a column are written.
enum class Notation : std::uint8_t {
  plain,          ///< As `parse_value` reads them.
  decimal_point,  ///< 1,234.5
  decimal_comma,  ///< 1.234,5
  day_first,      ///< 31/01/2024, 31.01.2024, 31 Jan 2024; also 2024/01/31
  month_first,    ///< 1/31/2024, Jan 31, 2024; also 2024/01/31
};

[[nodiscard]] constexpr bool is_for_numbers(Notation notation) {
  return notation == Notation::decimal_point || notation == Notation::decimal_comma;
}

/// The notation in which the same text can mean another number or date.
[[nodiscard]] constexpr Notation rival_of(Notation notation) {
  using enum Notation;
  if (is_for_numbers(notation)) return notation == decimal_point ? decimal_comma : decimal_point;
  if (notation == plain) return plain;
  return notation == day_first ? month_first : day_first;
}

/// `text` in plain notation, or nothing if it is no number or date in `notation`.
[[nodiscard]] std::optional<std::string> to_plain(Notation notation, std::string_view text);

}  // namespace revenant::model
