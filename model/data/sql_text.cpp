#include "model/data/sql_text.h"

#include <charconv>

#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

/// Any start of a word will do, as long as it is not ambiguous.
std::optional<Value> boolean_from(std::string_view text) {
  const std::string word = lower_case(text);
  const auto starts = [&](std::string_view whole) {
    return !word.empty() && whole.starts_with(word);
  };
  if (starts("true") || starts("yes") || word == "on" || word == "1") return Value{std::int64_t{1}};
  if (starts("false") || starts("no") || word == "of" || word == "off" || word == "0")
    return Value{std::int64_t{0}};
  return std::nullopt;
}

template <class Number>
bool is_out_of_range(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec ==
         std::errc::result_out_of_range;
}

std::optional<Value> value_from(Type type, std::string_view text) {
  if (type == Type::boolean) return boolean_from(text);
  constexpr std::size_t kDateLength = 10;
  const bool has_time =
      type == Type::date && text.size() > kDateLength && parse_value(Type::timestamp, text);
  return parse_value(type, has_time ? text.substr(0, kDateLength) : text);
}

}  // namespace

tl::expected<Value, std::string> cast_from_text(Type type, std::string_view text) {
  if (type == Type::text) return Value{std::string(text)};
  constexpr std::string_view kSpaces = " \t\n\r\f\v";
  std::string_view bare = text.substr(std::min(text.size(), text.find_first_not_of(kSpaces)));
  bare = bare.substr(0, bare.find_last_not_of(kSpaces) + 1);
  if (auto value = value_from(type, bare)) return std::move(*value);
  if (type == Type::bigint && is_out_of_range<std::int64_t>(bare))
    return tl::unexpected(fmt::format("value \"{}\" is out of range for type bigint", text));
  if (type == Type::float8 && is_out_of_range<double>(bare))
    return tl::unexpected(fmt::format("\"{}\" is out of range for type double precision", text));
  return tl::unexpected(fmt::format("invalid input syntax for type {}: \"{}\"",
                                    type == Type::float8 ? "double precision" : name_of(type),
                                    text));
}

bool is_cast_error(std::string_view message) {
  return message.starts_with("invalid input syntax for type ") ||
         message.find("\" is out of range for type ") != std::string_view::npos;
}

std::string cast_to_text(Type type, const Value& value) {
  if (type != Type::float8) return format_value(type, value);
  const double number = canonical(std::get<double>(value));
  // PostgreSQL turns to an exponent one digit earlier than `format_value` does.
  if (std::isfinite(number) && std::abs(number) >= 1e15) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number,
                                       std::chars_format::scientific)
                             .ptr};
  }
  return format_value(type, number);
}

}  // namespace revenant::model
