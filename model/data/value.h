#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace revenant::model {

/// One datum, whose type is known from elsewhere. NULL is the monostate. A boolean is 0 or 1, a
/// date counts days and a timestamp microseconds, both from 2000-01-01.
using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

using Row = std::vector<Value>;

inline constexpr std::int64_t kMicrosPerDay = 86'400'000'000;
/// 0001-01-01 and 9999-12-31.
inline constexpr std::int64_t kFirstDay = -730'119;
inline constexpr std::int64_t kLastDay = 2'921'939;

/// IEEE binary128. Sums of ordinary doubles are exact in it, and so do not depend on their order.
#ifdef __SIZEOF_FLOAT128__
using Quad = __float128;
#else
using Quad = long double;
#endif

[[nodiscard]] inline bool is_null(const Value& value) { return value.index() == 0; }

/// One bit pattern for doubles that SQL holds equal: both zeros, and all NaNs.
[[nodiscard]] inline double canonical(double number) {
  return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number + 0.0;
}

[[nodiscard]] constexpr int sign_of(bool above, bool below) {
  return (above ? 1 : 0) - (below ? 1 : 0);
}

/// Negative, zero or positive. As in PostgreSQL, NaN equals itself and is above every number.
[[nodiscard]] inline int compare(double left, double right) {
  if (std::isnan(left) || std::isnan(right)) return sign_of(std::isnan(left), std::isnan(right));
  return sign_of(left > right, left < right);
}

/// Orders values of one type: text by its bytes, and NULL last.
[[nodiscard]] inline int compare(const Value& left, const Value& right) {
  if (is_null(left) || is_null(right)) return sign_of(is_null(left), is_null(right));
  if (const auto* number = std::get_if<double>(&left))
    return compare(*number, std::get<double>(right));
  return sign_of(left > right, left < right);
}

}  // namespace revenant::model
