#include "model/data/value_text.h"

#include <charconv>
#include <chrono>

#include <fmt/core.h>

namespace revenant::model {
namespace {

constexpr std::chrono::sys_days kEpoch{std::chrono::year{2000} / 1 / 1};

template <class Number>
std::optional<Value> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || rest != text.data() + text.size()) return std::nullopt;
  return Value{number};
}

std::optional<Value> parse_boolean(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "t" || word == "yes" || word == "1") return Value{std::int64_t{1}};
  if (word == "false" || word == "f" || word == "no" || word == "0") return Value{std::int64_t{0}};
  return std::nullopt;
}

/// Consumes a date or time from the left, and remembers if anything did not fit.
class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool matched() const { return fits_ && rest_.empty(); }

  std::int64_t days() {
    const std::chrono::year year{digits(4, 9999)};
    require('-');
    const std::chrono::month month{static_cast<unsigned>(digits(2, 12))};
    require('-');
    const auto date = year / month / digits(2, 31);
    fits_ = fits_ && date.ok() && year >= std::chrono::year{1};
    return fits_ ? (std::chrono::sys_days{date} - kEpoch).count() : 0;
  }

  std::int64_t micros_of_day() {
    if (!skip('T') && !skip(' ')) return 0;
    std::int64_t seconds = std::int64_t{digits(2, 23)} * 3600;
    require(':');
    seconds += std::int64_t{digits(2, 59)} * 60;
    if (skip(':')) seconds += digits(2, 59);
    const std::int64_t fraction = skip('.') ? fraction_in_micros() : 0;
    return (seconds - zone_in_seconds()) * 1'000'000 + fraction;
  }

 private:
  [[nodiscard]] bool at_digit() const {
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }

  bool skip(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void require(char letter) { fits_ = skip(letter) && fits_; }

  int digits(int count, int most) {
    int number = 0;
    for (; count > 0 && at_digit(); --count, rest_.remove_prefix(1))
      number = number * 10 + (rest_[0] - '0');
    fits_ = fits_ && count == 0 && number <= most;
    return number;
  }

  // Digits past the sixth must be zeros: rounding them away would lose data silently.
  std::int64_t fraction_in_micros() {
    std::int64_t micros = 0;
    for (std::int64_t unit = 100'000; at_digit(); unit /= 10)
      micros += unit * digits(1, unit > 0 ? 9 : 0);
    return micros;
  }

  std::int64_t zone_in_seconds() {
    const bool west = skip('-');
    if (skip('Z') || (!west && !skip('+'))) return 0;
    std::int64_t minutes = std::int64_t{digits(2, 15)} * 60;
    if (skip(':') || at_digit()) minutes += digits(2, 59);
    return (west ? -60 : 60) * minutes;
  }

  std::string_view rest_;
  bool fits_ = true;
};

std::optional<Value> parse_time(Type type, std::string_view text) {
  TimeScanner scanner(text);
  std::int64_t time = scanner.days();
  if (type == Type::timestamp) {
    time = time * kMicrosPerDay + scanner.micros_of_day();
    // Its zone may move it out of the years that there are.
    if (time < kFirstDay * kMicrosPerDay || time >= (kLastDay + 1) * kMicrosPerDay)
      return std::nullopt;
  }
  return scanner.matched() ? std::optional<Value>(time) : std::nullopt;
}

std::string format_date(std::int64_t days) {
  const std::chrono::year_month_day date{kEpoch + std::chrono::days{days}};
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

std::string format_timestamp(std::int64_t micros) {
  const std::chrono::microseconds since_epoch{micros};
  const auto days = std::chrono::floor<std::chrono::days>(since_epoch);
  const std::chrono::hh_mm_ss time{since_epoch - days};
  std::string text =
      fmt::format("{} {:02}:{:02}:{:02}.{:06}", format_date(days.count()), time.hours().count(),
                  time.minutes().count(), time.seconds().count(), time.subseconds().count());
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string format_double(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return fmt::format("{}", number);
}

}  // namespace

std::optional<Value> parse_value(Type type, std::string_view text) {
  switch (type) {
    case Type::bigint: return parse_number<std::int64_t>(trimmed(text));
    case Type::float8: return parse_number<double>(trimmed(text));
    case Type::boolean: return parse_boolean(trimmed(text));
    case Type::date:
    case Type::timestamp: return parse_time(type, trimmed(text));
    case Type::text: break;
  }
  return Value{std::string(text)};
}

std::string format_value(Type type, const Value& value) {
  switch (type) {
    case Type::bigint: return std::to_string(std::get<std::int64_t>(value));
    case Type::float8: return format_double(std::get<double>(value));
    case Type::boolean: return std::get<std::int64_t>(value) != 0 ? "true" : "false";
    case Type::date: return format_date(std::get<std::int64_t>(value));
    case Type::timestamp: return format_timestamp(std::get<std::int64_t>(value));
    case Type::text: break;
  }
  return std::get<std::string>(value);
}

std::string_view trimmed(std::string_view text) {
  const auto first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

}  // namespace revenant::model
