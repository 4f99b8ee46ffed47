#include "model/csv/type_inference.h"

#include <algorithm>
#include <array>
#include <limits>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

constexpr std::array kNarrowestFirst{Type::boolean, Type::bigint, Type::float8, Type::date,
                                     Type::timestamp};
constexpr std::string_view kDigits = "0123456789";

unsigned bit_of(Type type) { return 1U << static_cast<unsigned>(type); }

}  // namespace

bool reads_naturally_as(Type type, std::string_view text) {
  if (type == Type::boolean) return lower_case(text) == "true" || lower_case(text) == "false";
  if (!parse_value(type, text)) return false;
  if (!is_numeric(type)) return true;
  const std::string_view digits =
      text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (digits.size() > 1 && digits[0] == '0' && kDigits.find(digits[1]) != std::string_view::npos)
    return false;
  const bool is_integer = digits.find_first_not_of(kDigits) == std::string_view::npos;
  if (!is_integer) return true;
  const bool is_phone_number = text.starts_with('+') && digits.size() >= 7;
  return !is_phone_number &&
         (type == Type::bigint || digits.size() <= std::numeric_limits<double>::digits10);
}

bool TypeInference::can_only_be_text() const {
  return std::ranges::none_of(kNarrowestFirst,
                              [&](Type type) { return (possible_ & bit_of(type)) != 0; });
}

void TypeInference::see(std::string_view text) {
  text = trimmed(text);
  seen_any_ = true;
  seen_digit_ = seen_digit_ || text.find_first_of(kDigits) != std::string_view::npos;
  for (const Type type : kNarrowestFirst) {
    if ((possible_ & bit_of(type)) != 0 && !reads_naturally_as(type, text))
      possible_ &= ~bit_of(type);
  }
}

Type TypeInference::type() const {
  for (const Type type : kNarrowestFirst) {
    // "Nan" and "Inf" alone are more likely names than numbers.
    const bool plausible = seen_any_ && (type == Type::boolean || seen_digit_);
    if (plausible && (possible_ & bit_of(type)) != 0) return type;
  }
  return Type::text;
}

}  // namespace revenant::model
