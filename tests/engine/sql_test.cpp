// Runs the cases in sql/*.txt, which sql/README.md describes.

#include <sstream>

#include "faults/input/bad_input.h"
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
std::string answer_to(const std::string& sql, Assignments assignments = {}) {
  const std::string table = R"({"things": {"csv": ")" + source_path("tests/engine/sql/things.csv") +
                            R"(", "bucketed_by": "kind", "buckets": 3}, "kinds": {"csv": ")" +
                            source_path("tests/engine/sql/kinds.csv") + R"("}})";
  try {
    assignments.insert(assignments.end(), {"tables=" + table, "sql=" + sql});
    const QueryRun run = simulate(orders(assignments));
    EXPECT_THAT(run.violations(), IsEmpty()) << sql;
    return run.job_succeeded() ? run.table() : run.endings().back() + '\n';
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
      EXPECT_EQ(answer_to(sql), expected) << sql;
      EXPECT_EQ(answer_to(sql, {"knobs.scan.page_rows=1", "settings.batch_mode=true",
                                "settings.hash_partition_count=2"}),
                expected)
          << sql;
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
  EXPECT_EQ(answer_to("SELECT max(id" + repeated(" + 1", 190) + ") FROM things"), "max\n196\n");
  EXPECT_THAT(answer_to("SELECT id" + repeated(" + 1", 900) + " FROM things"),
              HasSubstr("nest at most 200 deep"));
  EXPECT_THAT(answer_to("SELECT " + repeated("- ", 9900) + "id FROM things"),
              StartsWith("refused"));
  EXPECT_THAT(answer_to("SELECT id" + repeated(" + 1", 100'000) + " FROM things"),
              HasSubstr("at most 10000 tokens"));
  EXPECT_THAT(answer_to("SELECT " + repeated("(", 40) + "ok" + repeated(" BETWEEN ok AND ok)", 40) +
                        " FROM things"),
              HasSubstr("at most 100000 terms"));

  // The deepest plan, with the deepest expression at each end of it, fits a fiber's stack.
  const std::string deep = repeated("COALESCE(", 190) + "id" + repeated(")", 190);
  const auto nested = [&](int levels) {
    return "SELECT max(id" + repeated(" + 0", 195) + ") FROM " +
           repeated("(SELECT DISTINCT id + 0 AS id FROM ", levels) + "(SELECT " + deep +
           " AS id FROM things) t" + repeated(" WHERE id + 0 > 0) t", levels);
  };
  EXPECT_EQ(answer_to(nested(98), {"cluster.workers=1"}), "max\n6\n");
  EXPECT_THAT(answer_to(nested(99)), HasSubstr("at most 100 tables and subqueries"));
}

}  // namespace
}  // namespace revenant::testing
