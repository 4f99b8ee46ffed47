#include "faults/input/json_value.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "faults/input/bad_input.h"

namespace revenant::faults {

void JsonValue::refuse(std::string_view cause) const {
  throw BadInput("{}: {}{}{}", document_->place_of(path_), path_, path_.empty() ? "" : ": ", cause);
}

void JsonValue::refuse_name(std::string_view what, std::string_view given,
                            const Names& valid) const {
  refuse(fmt::format("unknown {} \"{}\"; {}", what, given, suggest_name(given, valid)));
}

bool JsonValue::is_null() const { return json_->is_null(); }
bool JsonValue::is_text() const { return json_->is_string(); }
bool JsonValue::is_list() const { return json_->is_array(); }
bool JsonValue::is_object() const { return json_->is_object(); }

std::string JsonValue::text() const {
  expect(is_text(), "text");
  return json_->get<std::string>();
}

std::string JsonValue::scalar_text() const {
  expect(is_text() || json_->is_number() || json_->is_boolean(), "text, a number, true or false");
  return is_text() ? text() : json_->dump();
}

bool JsonValue::boolean() const {
  expect(json_->is_boolean(), "true or false");
  return json_->get<bool>();
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
  constexpr double kLargestExact = 9e15;
  const bool whole =
      json_->is_number_float()
          ? std::abs(json_->get<double>()) < kLargestExact &&
                std::trunc(json_->get<double>()) == json_->get<double>()
          : json_->is_number() && (!json_->is_number_unsigned() || json_->get<std::int64_t>() >= 0);
  expect(whole && json_->get<std::int64_t>() >= least && json_->get<std::int64_t>() <= most,
         fmt::format("a whole number from {} to {}", least, most));
  return json_->get<std::int64_t>();
}

std::uint64_t JsonValue::natural() const {
  expect(json_->is_number_unsigned(), "a whole number that is not negative");
  return json_->get<std::uint64_t>();
}

double JsonValue::number(double least, double most) const {
  expect(json_->is_number() && json_->get<double>() >= least && json_->get<double>() <= most,
         fmt::format("a number from {} to {}", least, most));
  return json_->get<double>();
}

sim::Duration JsonValue::duration(sim::Duration least, sim::Duration most) const {
  const auto parsed = sim::parse_duration(is_text() ? text() : "");
  const sim::Duration value = parsed.value_or(least);
  expect(parsed && value >= least && value <= most,
         fmt::format(R"(a duration with its unit, such as "30s", from "{}" to "{}")",
                     sim::format_duration(least), sim::format_duration(most)));
  return value;
}

std::vector<JsonValue> JsonValue::items() const {
  expect(is_list(), "a list");
  std::vector<JsonValue> values;
  for (const Json& item : *json_) values.push_back(nested(item, item_path(path_, values.size())));
  return values;
}

std::vector<JsonValue> JsonValue::one_or_many() const {
  return is_list() ? items() : std::vector{*this};
}

std::vector<JsonValue> JsonValue::members() const {
  expect(is_object(), "an object");
  std::vector<JsonValue> values;
  for (auto member = json_->begin(); member != json_->end(); ++member)
    values.push_back(nested(*member, member_path(path_, member.key()), member.key()));
  return values;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  expect(is_object(), "an object");
  const auto member = json_->find(std::string(key));
  if (member == json_->end()) return std::nullopt;
  return nested(*member, member_path(path_, key), std::string(key));
}

JsonValue JsonValue::at(std::string_view key) const {
  auto member = find(key);
  if (!member) refuse(fmt::format("the key \"{}\" is missing", key));
  return std::move(*member);
}

void JsonValue::allow_only(const Names& keys) const {
  for (const JsonValue& member : members()) {
    if (std::ranges::find(keys, member.key()) == keys.end())
      member.refuse_name("key", member.key(), keys);
  }
}

JsonValue JsonValue::nested(const Json& json, std::string path, std::string key) const {
  JsonValue value(*document_);
  value.json_ = &json;
  value.path_ = std::move(path);
  value.key_ = std::move(key);
  return value;
}

std::size_t JsonValue::position_in(std::string_view what, const Names& names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) refuse_name(what, text(), names);
  return static_cast<std::size_t>(found - names.begin());
}

void JsonValue::expect(bool holds, std::string_view expected) const {
  if (holds) return;
  const std::string found = json_->dump(-1, ' ', true, Json::error_handler_t::replace);
  refuse(fmt::format("expected {}, found {:.60}", expected, found));
}

}  // namespace revenant::faults
