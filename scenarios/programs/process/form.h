#pragma once

#include <map>
#include <string>
#include <string_view>

namespace revenant::scenarios {

/// A message to or from a resident JVM. On the wire it is one line, encoded as the query of a URL
/// is, which Java can read without a library.
struct Form : std::map<std::string, std::string, std::less<>> {
  using map::map;

  [[nodiscard]] static Form parse(std::string_view line);
  [[nodiscard]] std::string line() const;

  /// Empty if there is none.
  [[nodiscard]] std::string text(std::string_view name) const {
    const auto found = find(name);
    return found == end() ? "" : found->second;
  }
  [[nodiscard]] bool flag(std::string_view name) const { return text(name) == "true"; }
};

}  // namespace revenant::scenarios
