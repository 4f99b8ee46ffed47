#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <pugixml.hpp>

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {

/// Runs commands on "s.json": a copy of a table of four rows in two buckets.
class CommandTest : public ::testing::Test, protected Program {
 protected:
  CommandTest() { scenario("{}"); }

  /// Writes "s.json" anew, with `changes` merged into it.
  void scenario(const std::string& changes) {
    nlohmann::json json = nlohmann::json::parse(R"({
      "tables": {"visits": {"columns": {"id": "bigint", "page": "text"},
                            "rows": [[1, "home"], [2, "home"], [3, "cart"], [4, "help"]],
                            "bucketed_by": ["id"], "buckets": 2, "files_per_bucket": 1}},
      "sql": "CREATE TABLE copy AS SELECT * FROM visits"})");
    json.merge_patch(nlohmann::json::parse(changes));
    folder.write("s.json", json.dump());
  }

  [[nodiscard]] Finished on_scenario(const char* command,
                                     std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {command, "s.json"});
    return run(std::move(words));
  }

  [[nodiscard]] std::string file(const std::string& name) const {
    return content_of(folder.path(name));
  }

  [[nodiscard]] std::string in_junit(const char* query) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_file(folder.path("junit.xml").c_str()));
    return pugi::xpath_query(query).evaluate_string(document);
  }

  static std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

  static std::string last_line(const std::string& text) {
    return text.substr(text.rfind('\n', text.size() - 2) + 1);
  }
};

}  // namespace revenant::testing
