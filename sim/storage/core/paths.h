#pragma once

#include <string>
#include <string_view>

namespace revenant::sim {

/// The last component of `path`.
[[nodiscard]] inline std::string_view name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

/// All but the last component of `path`; the root is the empty path.
[[nodiscard]] inline std::string parent_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

[[nodiscard]] inline std::string child_of(std::string directory, std::string_view name) {
  if (!directory.empty()) directory += '/';
  return directory.append(name);
}

}  // namespace revenant::sim
