#include "faults/input/knob_json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace revenant::faults {
namespace {

// As in Presto, each unit is 1024 of the one before.
constexpr std::array<std::string_view, 5> kSizeUnits{"B", "kB", "MB", "GB", "TB"};
constexpr auto kWhole = static_cast<double>(sim::kWhole);

std::string format_size(std::int64_t bytes) {
  std::size_t unit = 0;
  for (; bytes != 0 && bytes % 1024 == 0 && unit + 1 < kSizeUnits.size(); bytes /= 1024) ++unit;
  return fmt::format("{}{}", bytes, kSizeUnits.at(unit));
}

std::int64_t read_size(const JsonValue& value, const sim::Knob& knob) {
  if (!value.is_text()) return value.integer(knob.least, knob.most);
  const std::string text = value.text();
  const double bytes = parse_size(text).value_or(-1);
  const bool in_range =
      bytes >= static_cast<double>(knob.least) && bytes <= static_cast<double>(knob.most);
  if (!in_range)
    value.refuse(R"(expected a size in B, kB, MB, GB or TB from "{}" to "{}", found "{}")",
                 format_size(knob.least), format_size(knob.most), text);
  return std::llround(bytes);
}

/// Choices are upper-case, and Presto takes them in any case.
std::int64_t read_choice(const JsonValue& value, const sim::Knob& knob) {
  std::string given = value.text();
  for (char& letter : given) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  const auto found = std::ranges::find(knob.choices, given);
  if (found == knob.choices.end())
    value.refuse_name("value", given, {knob.choices.begin(), knob.choices.end()});
  return found - knob.choices.begin();
}

std::int64_t read_knob(const JsonValue& value, const sim::Knob& knob) {
  switch (knob.unit) {
    case sim::KnobUnit::count: break;
    case sim::KnobUnit::bytes: return read_size(value, knob);
    case sim::KnobUnit::duration:
      return value.duration(sim::Duration{knob.least}, sim::Duration{knob.most}).count();
    case sim::KnobUnit::fraction: return std::llround(value.number(0, 1) * kWhole);
    case sim::KnobUnit::on_off: return value.boolean() ? 1 : 0;
    case sim::KnobUnit::choice: return read_choice(value, knob);
  }
  return value.integer(knob.least, knob.most);
}

}  // namespace

void read_knobs(const JsonValue& object, std::string_view what,
                const sim::Catalog<sim::Knob>& catalog, sim::KnobValues& values,
                std::string_view prefix, std::string_view optional_prefix) {
  JsonValue::Names names;
  for (const sim::Knob* knob : catalog) names.emplace_back(knob->name.substr(prefix.size()));
  for (const JsonValue& member : object.members()) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return name == member.key() ||
             (!optional_prefix.empty() && name == std::string(optional_prefix) + member.key());
    });
    if (found == names.end()) member.refuse_name(what, member.key(), names);
    const sim::Knob& knob = *catalog[static_cast<std::size_t>(found - names.begin())];
    values.set(knob, read_knob(member, knob));
  }
}

std::optional<double> parse_size(std::string_view text) {
  double number = 0;
  const auto parsed = std::from_chars(text.begin(), text.end(), number);
  std::string_view unit(parsed.ptr, text.end());
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  const auto* const known = std::ranges::find(kSizeUnits, unit == "KB" ? "kB" : unit);
  if (parsed.ec != std::errc{} || known == kSizeUnits.end()) return std::nullopt;
  return std::ldexp(number, 10 * static_cast<int>(known - kSizeUnits.begin()));
}

Json knob_to_json(const sim::Knob& knob, std::int64_t value) {
  switch (knob.unit) {
    case sim::KnobUnit::count: break;
    case sim::KnobUnit::bytes: return format_size(value);
    case sim::KnobUnit::duration: return sim::format_duration(sim::Duration{value});
    case sim::KnobUnit::fraction: return static_cast<double>(value) / kWhole;
    case sim::KnobUnit::on_off: return value != 0;
    case sim::KnobUnit::choice: return knob.choices.at(static_cast<std::size_t>(value));
  }
  return value;
}

}  // namespace revenant::faults
