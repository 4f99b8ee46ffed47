// The generated parts of docs/ must be what this build gives. `./dev pages` runs these tests with
// REVENANT_REWRITE_PAGES set, which makes them write the pages first.

#include <fstream>

#include <gtest/gtest.h>

#include "tests/scenarios/program.h"
#include "tests/support/generated_files.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

constexpr std::string_view kGeneratedBegins = "<!-- ./dev pages writes from here";
constexpr std::string_view kGeneratedEnds = "<!-- to here -->";
constexpr const char* kKnownCases = "scenarios/experiments/known_cases.jsonl";

class GeneratedPageLongSweeps : public ::testing::Test {
 protected:
  struct Page {
    std::string head;
    std::string mark;
    std::string body;
    std::string tail;
  };

  static Page read_page(const std::string& path) {
    const std::string text = content_of(source_path(path));
    const std::size_t mark = text.find(kGeneratedBegins);
    const std::size_t body = text.find("\n\n", mark) + 2;
    const std::size_t tail = text.find(kGeneratedEnds);
    return {text.substr(0, mark), text.substr(mark, body - mark),
            text.substr(body, tail - 1 - body), text.substr(tail - 1)};
  }

  static void write_page(const std::string& path, const Page& page) {
    std::ofstream(source_path(path)) << page.head << page.mark << page.body << page.tail;
  }

  [[nodiscard]] std::string matrix(std::vector<std::string> words) const {
    words.insert(words.begin(), "matrix");
    const Finished run = program_.run(words);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    return run.out;
  }

  /// Expects that the generated part of the page at `path` is `body`.
  static void expect_current(const std::string& path, const std::string& body) {
    Page page = read_page(path);
    if (rewrites_pages()) {
      page.body = body;
      write_page(path, page);
    }
    EXPECT_EQ(page.body, body) << path << " is stale; run ./dev pages";
  }

  [[nodiscard]] std::string saved(const std::string& path) const {
    return content_of(program_.folder.path(path));
  }

 private:
  Program program_;
};

TEST_F(GeneratedPageLongSweeps, TheMatrixIsCurrent) {
  expect_current("docs/generated/matrix.md", matrix({"--markdown"}));
}

TEST_F(GeneratedPageLongSweeps, TheAttributesAreCurrent) {
  expect_current(
      "docs/evidence.md",
      matrix({"--attributes", "--committer=direct,stocator,staging,magic,emr", "--markdown"}));
}

// It is no test, so only `./dev pages` runs it.
TEST_F(GeneratedPageLongSweeps, DISABLED_WriteTheKnownCases) {
  const nlohmann::json found = nlohmann::json::parse(matrix({"--json"}));
  std::ofstream lines(source_path(kKnownCases));
  for (const nlohmann::json& cell : found["cells"]) {
    if (cell["case"].is_null()) continue;
    lines << nlohmann::ordered_json{{"committer", cell["committer"]},
                                    {"store", cell["store"]},
                                    {"cell", cell["property"]},
                                    {"case", lasting_part_of(saved(cell["case"]))}}
          << '\n';
  }
  EXPECT_TRUE(lines.flush());
}

}  // namespace
}  // namespace revenant::testing
