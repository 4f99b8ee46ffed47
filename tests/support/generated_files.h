#pragma once

#include <cstdlib>
#include <string>

#include <nlohmann/json.hpp>

namespace revenant::testing {

/// `./dev pages` sets REVENANT_REWRITE_PAGES, and the tests of generated files then write them.
[[nodiscard]] inline bool rewrites_pages() {
  return std::getenv("REVENANT_REWRITE_PAGES") != nullptr;
}

/// The case `text` without the keys that change from build to build.
[[nodiscard]] inline nlohmann::ordered_json lasting_part_of(const std::string& text) {
  nlohmann::ordered_json file = nlohmann::ordered_json::parse(text);
  for (const char* key : {"digest", "build", "shrunk"}) file.erase(key);
  return file;
}

}  // namespace revenant::testing
