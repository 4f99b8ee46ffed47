// The reference evaluator's scalar functions. They go by the text of times and numbers, so as to
// share no arithmetic with the engine's.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "model/data/value_text.h"
#include "properties/rows/reference_scalars.h"

namespace revenant::properties::reference {
namespace {

constexpr std::int64_t kUnixMicrosOfEpoch = 946'684'800'000'000;

std::int64_t time_of(const std::string& text) {
  return std::get<std::int64_t>(model::parse_value(model::Type::timestamp, text).value());
}

std::string text_of(std::int64_t micros) {
  return model::format_value(model::Type::timestamp, micros);
}

/// The start of the time's text, and then the rest of the earliest time.
std::int64_t keeping(std::size_t letters, const std::string& text) {
  return time_of(text.substr(0, letters) + std::string("0001-01-01 00:00:00").substr(letters));
}

/// The first day that there is was a Monday.
std::int64_t days_since_monday(std::int64_t micros) {
  return (keeping(10, text_of(micros)) / model::kMicrosPerDay - model::kFirstDay) % 7;
}

std::int64_t day_of_year(std::int64_t micros) {
  return (micros - keeping(4, text_of(micros))) / model::kMicrosPerDay + 1;
}

model::Value truncated_time(std::int64_t micros, model::TimeField unit) {
  const std::string text = text_of(micros);
  switch (unit) {
    case model::TimeField::year: return keeping(4, text);
    case model::TimeField::quarter:
      return keeping(7, fmt::format("{}-{:02}", text.substr(0, 4),
                                    (std::stoi(text.substr(5)) - 1) / 3 * 3 + 1));
    case model::TimeField::month: return keeping(7, text);
    case model::TimeField::week:
      return keeping(10, text) - days_since_monday(micros) * model::kMicrosPerDay;
    case model::TimeField::day: return keeping(10, text);
    case model::TimeField::hour: return keeping(13, text);
    case model::TimeField::minute: return keeping(16, text);
    default: return keeping(19, text);
  }
}

model::Value field_of_time(std::int64_t micros, model::TimeField field) {
  const std::string text = text_of(micros);
  const auto number_at = [&](std::size_t first) {
    return std::int64_t{std::stoi(text.substr(first))};
  };
  switch (field) {
    case model::TimeField::year: return number_at(0);
    case model::TimeField::quarter: return (number_at(5) - 1) / 3 + 1;
    case model::TimeField::month: return number_at(5);
    case model::TimeField::week:
      return (day_of_year(micros + (3 - days_since_monday(micros)) * model::kMicrosPerDay) + 6) / 7;
    case model::TimeField::day: return number_at(8);
    case model::TimeField::hour: return number_at(11);
    case model::TimeField::minute: return number_at(14);
    case model::TimeField::second: return std::stod(text.substr(17));
    case model::TimeField::dow: return (days_since_monday(micros) + 1) % 7;
    case model::TimeField::isodow: return days_since_monday(micros) + 1;
    case model::TimeField::doy: return day_of_year(micros);
    default: return std::stod(fmt::format("{}e-6", micros + kUnixMicrosOfEpoch));
  }
}

model::Value substring_of(const model::Row& arguments) {
  const std::vector<std::string> characters = characters_of(std::get<std::string>(arguments[0]));
  const std::int64_t first = std::get<std::int64_t>(arguments[1]);
  const auto* length = arguments.size() > 2 ? &std::get<std::int64_t>(arguments[2]) : nullptr;
  if (length != nullptr && *length < 0) throw QueryError{model::kNegativeLength};
  std::string part;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const __int128_t distance = static_cast<__int128_t>(i + 1) - first;
    if (distance >= 0 && (length == nullptr || distance < *length)) part += characters[i];
  }
  return part;
}

model::Value translated(std::string text, std::string_view from, std::string_view to) {
  for (char& letter : text) {
    if (const std::size_t found = from.find(letter); found != std::string_view::npos)
      letter = to[found];
  }
  return text;
}

/// `digits` times ten to the `exponent`, rounded to `places`, in the same terms.
std::pair<__int128_t, std::int64_t> rounded_decimal(std::string digits, std::int64_t exponent,
                                                    std::int64_t places) {
  char next = '0';
  for (; exponent < -places; ++exponent) {
    next = digits.empty() ? '0' : digits.back();
    if (!digits.empty()) digits.pop_back();
  }
  __int128_t number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return {number + (next >= '5' ? 1 : 0), exponent};
}

model::Value rounded_number(const model::Value& value, const model::Value& places) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    if (model::is_null(places)) return value;
    auto [number, exponent] = rounded_decimal(std::to_string(*integer).substr(*integer < 0 ? 1 : 0),
                                              0, std::get<std::int64_t>(places));
    for (; exponent > 0; --exponent) number *= 10;
    return to_bigint(*integer < 0 ? -number : number);
  }
  const double real = std::get<double>(value);
  if (!std::isfinite(real)) return value;
  if (model::is_null(places)) return real - std::remainder(real, 1.0);
  const std::string text = fmt::format("{:.14e}", std::abs(real));
  const auto [number, exponent] =
      rounded_decimal(text.substr(0, 1) + text.substr(2, 14), std::stoi(text.substr(17)) - 14,
                      std::get<std::int64_t>(places));
  const auto parsed = model::parse_value(
      model::Type::float8, fmt::format("{}e{}", real < 0 ? -number : number, exponent));
  if (!parsed) throw QueryError{model::kDoubleOverflow};
  return *parsed;
}

}  // namespace

model::Value call_function(const model::Expression& call, const model::Row& arguments) {
  using enum model::Expression::Kind;
  constexpr std::string_view kSmall = "abcdefghijklmnopqrstuvwxyz";
  constexpr std::string_view kCapital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (std::ranges::any_of(arguments, model::is_null)) return {};
  const model::Value& first = arguments.front();
  switch (call.kind) {
    case date_trunc: return truncated_time(std::get<std::int64_t>(first), call.time_field());
    case extract: return field_of_time(std::get<std::int64_t>(first), call.time_field());
    case substr: return substring_of(arguments);
    case lower: return translated(std::get<std::string>(first), kCapital, kSmall);
    case upper: return translated(std::get<std::string>(first), kSmall, kCapital);
    case length: return std::ssize(characters_of(std::get<std::string>(first)));
    case round: return rounded_number(first, call.constant);
    default: break;
  }
  if (const auto* real = std::get_if<double>(&first)) return std::fabs(*real);
  const __int128_t integer = std::get<std::int64_t>(first);
  return to_bigint(integer < 0 ? -integer : integer);
}

}  // namespace revenant::properties::reference
