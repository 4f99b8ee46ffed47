#include "engine/operators/function_kernels.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include <fmt/core.h>

namespace revenant::engine::kernels {
namespace {

using model::TimeField;

/// A timestamp in the calendar's terms.
struct CivilTime {
  static constexpr std::chrono::sys_days kEpoch{std::chrono::year{2000} / 1 / 1};

  explicit CivilTime(std::int64_t micros)
      : time(kEpoch + std::chrono::microseconds(micros)),
        day(std::chrono::floor<std::chrono::days>(time)) {}

  [[nodiscard]] std::int64_t truncated(TimeField unit) const {
    using namespace std::chrono;
    sys_time<microseconds> start = floor<seconds>(time);
    if (unit == TimeField::minute) start = floor<minutes>(time);
    if (unit == TimeField::hour) start = floor<hours>(time);
    if (unit == TimeField::day) start = day;
    if (unit == TimeField::week) start = monday();
    if (unit == TimeField::month) start = sys_days(date.year() / date.month() / 1);
    if (unit == TimeField::quarter)
      start = sys_days(date.year() / static_cast<int>(3 * quarter() - 2) / 1);
    if (unit == TimeField::year) start = sys_days(date.year() / 1 / 1);
    return (start - kEpoch).count();
  }

  [[nodiscard]] std::int64_t whole(TimeField field) const {
    switch (field) {
      case TimeField::year: return int{date.year()};
      case TimeField::quarter: return quarter();
      case TimeField::month: return unsigned{date.month()};
      // A week belongs to the year of its Thursday.
      case TimeField::week: return days_into_year(monday() + std::chrono::days(3)) / 7 + 1;
      case TimeField::day: return unsigned{date.day()};
      case TimeField::hour: return clock.hours().count();
      case TimeField::minute: return clock.minutes().count();
      case TimeField::dow: return std::chrono::weekday(day).c_encoding();
      case TimeField::isodow: return std::chrono::weekday(day).iso_encoding();
      default: return days_into_year(day) + 1;
    }
  }

  [[nodiscard]] double seconds_of(TimeField field) const {
    const auto span =
        field == TimeField::epoch ? time.time_since_epoch() : clock.seconds() + clock.subseconds();
    return static_cast<double>(static_cast<model::Quad>(span.count()) / 1'000'000);
  }

  [[nodiscard]] unsigned quarter() const { return (unsigned{date.month()} + 2) / 3; }
  [[nodiscard]] std::chrono::sys_days monday() const {
    return day - (std::chrono::weekday(day) - std::chrono::Monday);
  }
  static std::int64_t days_into_year(std::chrono::sys_days when) {
    return (when - std::chrono::sys_days(std::chrono::year_month_day(when).year() / 1 / 1)).count();
  }

  std::chrono::sys_time<std::chrono::microseconds> time;
  std::chrono::sys_days day;
  std::chrono::year_month_day date{day};
  std::chrono::hh_mm_ss<std::chrono::microseconds> clock{time - day};
};

bool begins_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }

/// The characters from the position `first` up to `end`, counted from 1.
std::string characters_between(std::string_view text, std::int64_t first, __int128_t end) {
  std::string part;
  std::int64_t position = 0;
  for (const char byte : text) {
    position += begins_character(byte) ? 1 : 0;
    if (position >= first && position < end) part += byte;
  }
  return part;
}

std::string with_case(std::string_view text, char from, char to) {
  std::string changed(text);
  for (char& letter : changed) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  return changed;
}

/// Without its last `digits`. A half goes away from zero.
__int128_t drop_digits(__int128_t number, std::int64_t digits) {
  for (; digits > 1; --digits) number /= 10;
  return digits < 1 ? number : (number + (number < 0 ? -5 : 5)) / 10;
}

std::string_view round_integer(std::int64_t number, std::int64_t places, model::Column& out) {
  __int128_t rounded = drop_digits(number, -places);
  for (; places < 0; ++places) rounded *= 10;
  out.add_integer(static_cast<std::int64_t>(rounded));
  return rounded == static_cast<std::int64_t>(rounded) ? "" : model::kBigintOutOfRange;
}

// As through PostgreSQL's numeric, which takes a double's first 15 digits.
std::string_view round_real(double number, std::int64_t places, model::Column& out) {
  if (std::isfinite(number)) {
    std::string text = fmt::format("{:.14e}", number);
    text.erase(text.find('.'), 1);
    const std::int64_t exponent = std::stoll(text.substr(text.find('e') + 1)) - 14;
    const auto digits =
        static_cast<std::int64_t>(drop_digits(std::stoll(text), -places - exponent));
    text = fmt::format("{}e{}", digits, std::max(exponent, -places));
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{})
      return model::kDoubleOverflow;
  }
  out.add_real(number);
  return {};
}

std::string_view call_on_number(const model::Expression& call, const model::Column& in,
                                std::size_t row, model::Column& out) {
  const bool rounds = call.kind == model::Expression::Kind::round;
  const auto* places = std::get_if<std::int64_t>(&call.constant);
  if (call.type == model::Type::float8) {
    if (places != nullptr) return round_real(in.real(row), *places, out);
    out.add_real(model::canonical(rounds ? std::nearbyint(in.real(row)) : std::abs(in.real(row))));
    return {};
  }
  if (rounds) return round_integer(in.integer(row), places == nullptr ? 0 : *places, out);
  if (in.integer(row) == INT64_MIN) return model::kBigintOutOfRange;
  out.add_integer(std::abs(in.integer(row)));
  return {};
}

/// Appends the result for a row without NULLs, or returns an error.
std::string_view call_on_row(const model::Expression& call,
                             const std::vector<model::Column>& arguments, std::size_t row,
                             model::Column& out) {
  using enum model::Expression::Kind;
  const model::Column& first = arguments.front();
  switch (call.kind) {
    case date_trunc:
      out.add_integer(CivilTime(first.integer(row)).truncated(call.time_field()));
      break;
    case extract:
      if (const CivilTime time(first.integer(row)); call.type == model::Type::float8)
        out.add_real(time.seconds_of(call.time_field()));
      else
        out.add_integer(time.whole(call.time_field()));
      break;
    case substr: {
      const std::int64_t from = arguments[1].integer(row);
      const bool has_length = arguments.size() == 3;
      if (has_length && arguments[2].integer(row) < 0) return model::kNegativeLength;
      out.add_text(characters_between(
          first.text(row), from,
          has_length ? __int128_t{from} + arguments[2].integer(row) : INT64_MAX));
      break;
    }
    case lower: out.add_text(with_case(first.text(row), 'A', 'a')); break;
    case upper: out.add_text(with_case(first.text(row), 'a', 'A')); break;
    case length: out.add_integer(std::ranges::count_if(first.text(row), begins_character)); break;
    default: return call_on_number(call, first, row, out);
  }
  return {};
}

}  // namespace

Fallible<model::Column> function(const model::Expression& call,
                                 const std::vector<model::Column>& arguments) {
  model::Column out(call.type);
  for (std::size_t row = 0; row < arguments.front().size(); ++row) {
    if (std::ranges::any_of(arguments,
                            [&](const model::Column& each) { return each.is_null(row); })) {
      out.add_null();
    } else if (const std::string_view error = call_on_row(call, arguments, row, out);
               !error.empty()) {
      return query_failure(error);
    }
  }
  return out;
}

}  // namespace revenant::engine::kernels
