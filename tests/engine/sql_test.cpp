// Runs the cases in sql/*.txt, which sql/README.md describes.

#include <sstream>

#include "faults/plan/bad_input.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

struct SqlCase {
  std::string sql;
  std::string expected;
};

std::vector<SqlCase> sql_cases_in(const std::filesystem::path& file) {
  std::vector<SqlCase> cases;
  std::istringstream lines(content_of(file));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("> ")) {
      cases.push_back({line.substr(2), ""});
    } else if (!line.empty() && !line.starts_with('#')) {
      cases.back().expected += line + '\n';
    }
  }
  return cases;
}

/// The judges hold the engine to the reference evaluator, so this is the answer of both.
std::string answer_to(const std::string& sql, const std::string& page_rows) {
  const std::string table = R"({"things": {"csv": ")" + source_path("tests/engine/sql/things.csv") +
                            R"(", "bucketed_by": "kind", "buckets": 3}})";
  try {
    const QueryRun run =
        simulate(orders({"tables=" + table, "sql=" + sql, "knobs.scan.page_rows=" + page_rows}));
    EXPECT_THAT(run.violations(), IsEmpty()) << sql;
    return run.job_succeeded() ? run.table() : run.endings().at(0) + '\n';
  } catch (const faults::BadInput& error) {
    const std::string message = error.what();
    return "refused: " + message.substr(message.rfind(": sql: ") + 7) + '\n';
  }
}

TEST(Sql, GivesTheAnswersInTheCaseFiles) {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/engine/sql"))) {
    if (entry.path().extension() != ".txt") continue;
    for (const auto& [sql, expected] : sql_cases_in(entry.path())) {
      for (const char* page_rows : {"1", "1024"})
        EXPECT_EQ(answer_to(sql, page_rows), expected) << sql;
      ++count;
    }
  }
  EXPECT_GT(count, 40);
}

TEST(Sql, RefusesWhatIsTooDeepOrTooLongWithoutCrashing) {
  const auto repeated = [](const std::string& piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
  };
  EXPECT_EQ(answer_to("SELECT max(id" + repeated(" + 1", 190) + ") FROM things", "1"),
            "max\n196\n");
  EXPECT_THAT(answer_to("SELECT id" + repeated(" + 1", 900) + " FROM things", "1"),
              HasSubstr("nest at most 200 deep"));
  EXPECT_THAT(answer_to("SELECT " + repeated("- ", 9900) + "id FROM things", "1"),
              StartsWith("refused"));
  EXPECT_THAT(answer_to("SELECT id" + repeated(" + 1", 100'000) + " FROM things", "1"),
              HasSubstr("at most 10000 tokens"));
}

}  // namespace
}  // namespace revenant::testing
