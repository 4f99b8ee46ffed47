#include "model/csv/notation.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

template <class Test>
std::string_view take_while(std::string_view& text, const Test& test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

bool take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* const found =
      std::ranges::find_if(prefixes, [&](auto each) { return text.starts_with(each); });
  if (found != prefixes.end()) text.remove_prefix(found->size());
  return found != prefixes.end();
}

std::optional<std::string> plain_number(std::string_view text, std::string_view point,
                                        std::string_view grouping) {
  std::string plain = take_any(text, {"-", "\u2212"}) ? "-" : "";
  const std::string_view leading = take_while(text, is_digit);
  plain += leading;
  while (take_any(text, {grouping, "\u00a0", "\u202f", "'"})) {
    const std::string_view group = take_while(text, is_digit);
    if (group.size() != 3 || leading.empty() || leading.size() > 3 || leading.starts_with('0'))
      return std::nullopt;
    plain += group;
  }
  if (take_any(text, {point})) plain += '.';
  if (text.find_first_of(".,") != std::string_view::npos) return std::nullopt;
  return plain.append(text);
}

std::string month_number(std::string_view name) {
  constexpr auto kMonths = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august", "september",
       "october", "november", "december"});
  for (std::size_t i = 0; name.size() >= 3 && i < kMonths.size(); ++i) {
    if (kMonths.at(i).starts_with(lower_case(name))) return std::to_string(i + 1);
  }
  return "";
}

/// " 13:05" for " 1:05 PM", and " 08:05" for " 8:05". Any other `time` stays as it is.
std::string plain_time(std::string_view time) {
  std::string_view rest = time;
  if (!take_any(rest, {", ", " "})) return std::string(time);
  std::string hour(take_while(rest, is_digit));
  if (hour.empty() || hour.size() > 2) return std::string(time);
  const std::string_view minutes = take_while(
      rest, [](char letter) { return is_digit(letter) || letter == ':' || letter == '.'; });
  std::string_view after = rest;
  take_any(after, {" ", "\u00a0", "\u202f"});
  const bool is_morning = take_any(after, {"AM", "am", "a.m."});
  if (is_morning || take_any(after, {"PM", "pm", "p.m."})) {
    const int on_dial = std::stoi(hour);
    if (on_dial < 1 || on_dial > 12) return std::string(time);
    hour = std::to_string(on_dial % 12 + (is_morning ? 0 : 12));
    return fmt::format(" {:0>2}{}{}", hour, minutes.empty() ? ":00" : minutes, after);
  }
  return fmt::format(" {:0>2}{}{}", hour, minutes, rest);
}

std::optional<std::string> plain_date(std::string_view text, bool day_first) {
  // Nobody writes the month first with dots.
  if (!day_first && text.substr(0, 3).find('.') != std::string_view::npos) return std::nullopt;
  std::array<std::string, 3> parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0 && !take_any(text, {", ", ". ", "/", ".", "-", " "})) return std::nullopt;
    const std::string_view name = i < 2 ? take_while(text, is_letter) : "";
    parts.at(i) = name.empty() ? std::string(take_while(text, is_digit)) : month_number(name);
    if (!name.empty()) day_first = i == 1;
  }
  if (parts[0].size() != 4) parts = {parts[2], parts[day_first ? 1 : 0], parts[day_first ? 0 : 1]};
  return fmt::format("{}-{:0>2}-{:0>2}{}", parts[0], parts[1], parts[2], plain_time(text));
}

}  // namespace

std::optional<std::string> to_plain(Notation notation, std::string_view text) {
  switch (notation) {
    case Notation::decimal_point: return plain_number(trimmed(text), ".", ",");
    case Notation::decimal_comma: return plain_number(trimmed(text), ",", ".");
    case Notation::day_first:
    case Notation::month_first: return plain_date(trimmed(text), notation == Notation::day_first);
    case Notation::plain: break;
  }
  return std::string(text);
}

}  // namespace revenant::model
