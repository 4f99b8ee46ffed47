#include "faults/input/bad_input.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <span>

#include <fmt/format.h>

namespace revenant::faults {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(to[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view given,
                                        const std::vector<std::string>& valid) {
  constexpr std::size_t kLongestCompared = 200;
  given = given.substr(0, kLongestCompared);
  std::optional<std::string> nearest;
  std::size_t least = SIZE_MAX;
  for (const std::string& name : valid) {
    const std::size_t distance = edit_distance(given, name);
    if (distance >= least || 2 * distance > std::max(given.size(), name.size())) continue;
    nearest = name;
    least = distance;
  }
  return nearest;
}

std::string suggest_name(std::string_view given, const std::vector<std::string>& valid) {
  constexpr std::size_t kMostListed = 24;
  if (valid.empty()) return "there is none";
  if (const auto nearest = nearest_name(given, valid))
    return fmt::format("did you mean \"{}\"?", *nearest);
  const auto listed = std::span(valid).first(std::min(valid.size(), kMostListed));
  return fmt::format("expected one of: {}{}", fmt::join(listed, ", "),
                     valid.size() > kMostListed ? ", …" : "");
}

}  // namespace revenant::faults
