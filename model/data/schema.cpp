#include "model/data/schema.h"

#include <algorithm>

namespace revenant::model {

std::vector<std::string> names_of(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.size());
  for (const Field& field : schema) names.push_back(field.name);
  return names;
}

Schema fields_at(const Schema& schema, const std::vector<std::size_t>& positions) {
  Schema fields;
  fields.reserve(positions.size());
  for (const std::size_t position : positions) fields.push_back(schema.at(position));
  return fields;
}

std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view name) {
  const std::vector<std::size_t> matches = matches_of(names, name);
  return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

std::vector<std::size_t> matches_of(const std::vector<std::string>& names, std::string_view name) {
  const auto loosely = [](std::string_view text) {
    std::string loose = lower_case(text);
    std::ranges::replace(loose, ' ', '_');
    return loose;
  };
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) matches.push_back(i);
  }
  if (!matches.empty()) return matches;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (loosely(names[i]) == loosely(name)) matches.push_back(i);
  }
  return matches;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace revenant::model
