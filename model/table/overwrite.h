#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace revenant::model {

/// What a write replaces in its table.
struct Overwrite {
  /// If so, only the partitions that get a row. If not, all that is under `partition`.
  bool is_dynamic = false;
  /// The levels that the statement fixes: "day=mon/", or empty. All its rows go under them.
  std::string partition{};

  /// What a static overwrite empties, without a trailing slash.
  [[nodiscard]] std::string directory_in(const std::string& table) const {
    const std::string path = table + '/' + partition;
    return path.substr(0, path.size() - 1);
  }
};

/// Whether `path` is `directory`, or lies in it at any depth.
[[nodiscard]] constexpr bool is_within(std::string_view directory, std::string_view path) {
  return path.starts_with(directory) &&
         (path.size() == directory.size() || path[directory.size()] == '/');
}

template <class Directories>
[[nodiscard]] bool is_within_any(const Directories& directories, std::string_view path) {
  return std::ranges::any_of(directories,
                             [&](const std::string& each) { return is_within(each, path); });
}

}  // namespace revenant::model
