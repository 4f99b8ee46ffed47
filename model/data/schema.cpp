#include "model/data/schema.h"

#include <algorithm>

namespace revenant::model {

std::vector<std::string> names_of(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.size());
  for (const Field& field : schema) names.push_back(field.name);
  return names;
}

std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view name) {
  const auto loosely = [](std::string_view text) {
    std::string loose = lower_case(text);
    std::replace(loose.begin(), loose.end(), ' ', '_');
    return loose;
  };
  std::vector<std::size_t> near;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return i;
    if (loosely(names[i]) == loosely(name)) near.push_back(i);
  }
  return near.size() == 1 ? std::optional(near.front()) : std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace revenant::model
