#pragma once

#include <charconv>
#include <tuple>

#include "faults/plan/case_file.h"
#include "reports/results/fields.h"

/// Writes and reads plain structs as JSON, from one list of their keys. Writing needs json.hpp.
namespace revenant::reports {

/// Whether a file may lack a field of this type, which the format has gained since it began.
template <class Type>
inline constexpr bool may_be_absent = false;

template <class Object, class Visit>
void for_each_stored(Object& object, const Visit& visit) {
  using Keys = Fields<std::remove_const_t<Object>>;
  std::string_view names = Keys::kNames;
  const auto next = [&](auto& field) {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    if (!name.starts_with('_')) visit(std::string(name), field);
  };
  std::apply([&](auto&... fields) { (next(fields), ...); }, Keys::of(object));
}

template <class Type>
concept StoredMap = requires { typename Type::mapped_type; };
template <class Type>
concept StoredList = requires(Type list) { list.emplace_back(); };
template <class Type>
concept StoredOptional = requires(Type value) { value.has_value(); };

template <class Json>
Json stored_steps(const Discovery& discovery) {
  Json lists{{"once", Json::array()}, {"often", Json::array()}};
  for (const auto& [step, is_repeated] : discovery.has_recurred)
    lists[is_repeated ? "often" : "once"].push_back(step);
  return lists;
}

// Numbers above 2^53 are text, since many tools that pass JSON on would round them.
template <class Type, class Json = faults::Json>
Json to_stored(const Type& value) {
  if constexpr (std::is_same_v<Type, std::string> || std::is_same_v<Type, bool>) {
    return value;
  } else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
    const auto number = static_cast<std::uint64_t>(value);
    return number >> 53U == 0 ? Json(number) : Json(std::to_string(number));
  } else if constexpr (std::is_same_v<Type, sim::Duration>) {
    return to_stored(value.count());
  } else if constexpr (std::is_same_v<Type, sim::Instant>) {
    return to_stored(value.time_since_epoch());
  } else if constexpr (std::is_same_v<Type, faults::Case>) {
    return faults::to_line(run_to_json(value));
  } else if constexpr (std::is_same_v<Type, faults::Shrinkage>) {
    return shrinkage_to_json(value);
  } else if constexpr (std::is_same_v<Type, Discovery>) {
    return stored_steps<Json>(value);
  } else if constexpr (StoredOptional<Type>) {
    return value ? to_stored(*value) : Json{};
  } else if constexpr (StoredList<Type>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(to_stored(item));
    return list;
  } else {
    Json object = Json::object();
    const auto add = [&](const std::string& key, const auto& field) {
      object[key] = to_stored(field);
    };
    if constexpr (StoredMap<Type>) {
      for (const auto& [key, field] : value) add(key, field);
    } else {
      for_each_stored(value, add);
    }
    return object;
  }
}

struct StoredReader {
  const sim::Catalog<sim::Knob>& knobs;

  static std::uint64_t number_in(const faults::JsonValue& json) {
    if (!json.is_text()) return json.natural();
    const std::string text = json.text();
    std::uint64_t number = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && *rest == '\0' ? number : json.natural();
  }

  static void read(const faults::JsonValue& json, std::string& value) { value = json.text(); }
  static void read(const faults::JsonValue& json, bool& value) { value = json.boolean(); }
  static void read(const faults::JsonValue& json, sim::Duration& value) {
    value = sim::Duration{static_cast<std::int64_t>(number_in(json))};
  }
  static void read(const faults::JsonValue& json, sim::Instant& value) {
    value = sim::Instant{sim::Duration{static_cast<std::int64_t>(number_in(json))}};
  }
  static void read(const faults::JsonValue& json, faults::Shrinkage& value) {
    value = faults::read_shrinkage(json);
  }
  static void read(const faults::JsonValue& json, Discovery& value) {
    for (const bool is_repeated : {false, true}) {
      for (const faults::JsonValue& step : json.at(is_repeated ? "often" : "once").items())
        value.add(static_cast<std::uint32_t>(step.natural()), is_repeated);
    }
  }
  void read(const faults::JsonValue& json, faults::Case& value) const {
    const faults::JsonDocument run("a stored run", json.text());
    value = faults::read_case(faults::JsonValue(run), knobs).run;
  }

  template <class Type>
  void read(const faults::JsonValue& json, Type& value) const {
    if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>) {
      value = static_cast<Type>(number_in(json));
    } else if constexpr (StoredOptional<Type>) {
      if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (StoredList<Type>) {
      for (const faults::JsonValue& item : json.items()) read(item, value.emplace_back());
    } else if constexpr (StoredMap<Type>) {
      for (const faults::JsonValue& member : json.members()) read(member, value[member.key()]);
    } else {
      for_each_stored(value, [&](const std::string& key, auto& field) {
        if (!may_be_absent<std::remove_reference_t<decltype(field)>> || json.find(key))
          read(json.at(key), field);
      });
    }
  }
};

}  // namespace revenant::reports
