#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "sim/kernel/pinned.h"

namespace revenant::faults {

using Json = nlohmann::ordered_json;

/// A user's JSON file, which remembers where each value came from. Comments and trailing commas
/// are allowed; a repeated key is not.
class JsonDocument : sim::Pinned {
 public:
  /// Parses UTF-8 `text`. Throws `BadInput` naming `file` and the place.
  JsonDocument(std::string file, std::string text, std::size_t most_values = 100'000);
  ~JsonDocument();

  [[nodiscard]] const Json& root() const { return *root_; }
  [[nodiscard]] Json& root() { return *root_; }

  /// Blames `origin`, such as a command-line option, for the value at `path` and all within it.
  void attribute(const std::string& path, std::string origin);

  /// "file:line" for the value at a dotted `path`, or the origin it was attributed to.
  [[nodiscard]] std::string place_of(std::string path) const;

 private:
  std::string file_;
  std::unique_ptr<Json> root_;
  std::map<std::string, std::string> places_;
};

[[nodiscard]] inline std::string member_path(const std::string& path, std::string_view key) {
  return path.empty() ? std::string(key) : path + '.' + std::string(key);
}

[[nodiscard]] inline std::string item_path(const std::string& path, std::size_t index) {
  return path + '[' + std::to_string(index) + ']';
}

/// Indented text that ends in a line break. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string to_text(const Json& json);

/// The same on one line, without a line break.
[[nodiscard]] std::string to_line(const Json& json);

/// The same, but a list without lists or objects in it, such as a row, stays on one line.
[[nodiscard]] std::string to_compact_text(const Json& json);

}  // namespace revenant::faults
