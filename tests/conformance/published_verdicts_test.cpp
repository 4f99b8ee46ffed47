// Wherever our verdicts differ from what is published or follows from it, docs/ has a case that
// proves ours.

#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using TableRow = std::vector<std::string>;

/// The rows of the table in `page` whose header starts with `head`, that header first.
std::vector<TableRow> table_in(const std::string& page, const std::string& head) {
  std::istringstream lines(page.substr(page.find(head)));
  std::vector<TableRow> rows;
  for (std::string line; std::getline(lines, line) && line.starts_with('|');) {
    TableRow& row = rows.emplace_back();
    std::istringstream cells(line.substr(1));
    for (std::string cell; std::getline(cells, cell, '|');)
      row.push_back(cell.substr(1, cell.size() - 2));
  }
  return rows;
}

constexpr const char* kVerdictsHead = "| Committer | Store | no-zombie";

/// Expects that `found` has the ✗ of docs/generated/matrix.md and no others, each with its known
/// case.
void expect_the_pages_violations(const std::vector<TableRow>& found) {
  const auto shown = table_in(content_of(source_path("docs/generated/matrix.md")), kVerdictsHead);
  ASSERT_EQ(found.size(), shown.size());
  std::size_t crosses = 0;
  for (std::size_t row = 0; row < shown.size(); ++row) {
    for (std::size_t column = 0; column < shown[row].size(); ++column) {
      const bool is_violated = shown[row][column].starts_with("✗");
      crosses += is_violated ? 1 : 0;
      EXPECT_EQ(found[row].at(column).starts_with("✗"), is_violated)
          << shown[row][0] << " on " << shown[row][1] << ": " << shown[0][column];
    }
  }
  EXPECT_EQ(
      std::ranges::count(content_of(source_path("scenarios/experiments/known_cases.jsonl")), '\n'),
      crosses)
      << "run ./dev pages";
}

class PublishedVerdictSweeps : public ::testing::Test {
 protected:
  void expect_proof(std::string name) const {
    std::replace(name.begin(), name.end(), ' ', '-');
    const std::string link = "cases/" + name + ".json";
    EXPECT_NE(evidence.find('(' + link + ')'), std::string::npos) << link;
    const Finished run = program.run({"replay", source_path("docs/" + link), "--json"});
    ASSERT_EQ(run.status, 1) << link << run.err;
    const auto stored = nlohmann::json::parse(content_of(source_path("docs/" + link)));
    const nlohmann::json violations = run.json().at("violations");
    EXPECT_TRUE(std::any_of(violations.begin(), violations.end(), [&](const auto& each) {
      return each["property"] == stored["property"];
    })) << link;
  }

  std::string evidence = content_of(source_path("docs/evidence.md"));
  Program program;
};

TEST_F(PublishedVerdictSweeps, OfTheSixCriteriaAreOursOrHaveACaseAgainstThem) {
  const TableRow criteria{"complete",   "exclusive", "consistent",
                          "concurrent", "abortable", "continuity"};
  // Held or violated, by criterion, for one driver and one job in a destination.
  const std::map<std::string, std::string> expected{{"v1-hdfs", "HHHHHH"},
                                                    {"v1-s3", "VVHHHH"},
                                                    {"v1-s3-eventual", "VVVHHH"},
                                                    {"v2-hdfs", "VVHHVV"},
                                                    {"v2-s3", "VVHHVV"},
                                                    {"v2-s3-eventual", "VVVHVV"},
                                                    {"staging-s3", "HHHHHH"},
                                                    {"staging-s3-eventual", "HHHHHH"},
                                                    {"magic-s3", "HHHHHH"},
                                                    {"magic-s3-eventual", "VHVHHH"},
                                                    {"manifest-hdfs", "HHHHHH"},
                                                    {"manifest-s3", "VHHHHH"},
                                                    {"manifest-s3-eventual", "VHVHHH"},
                                                    {"emr-s3", "VVHHVV"},
                                                    {"emr-s3-eventual", "VVHHVV"},
                                                    {"direct-hdfs", "VVHHVV"},
                                                    {"direct-s3", "VVHHVV"},
                                                    {"direct-s3-eventual", "VVHHVV"},
                                                    {"lifespan-rename-hdfs", "HHHHHH"},
                                                    {"lifespan-rename-s3", "VVHHVV"},
                                                    {"lifespan-rename-s3-eventual", "VVHHVV"},
                                                    {"presto-hdfs", "HHHHHH"},
                                                    {"presto-s3", "HHHHHH"},
                                                    {"presto-s3-eventual", "HHHHVH"},
                                                    {"snapshot-hdfs", "HHHHHH"},
                                                    {"snapshot-s3", "HHHHHH"},
                                                    {"snapshot-s3-eventual", "HHHHHH"}};
  // With next to no search, it is the known cases that must break each cell.
  const auto table =
      table_in(program.run({"matrix", "--seeds=1", "--faults=0", "--no-shrink", "--markdown"}).out,
               kVerdictsHead);
  expect_the_pages_violations(table);
  std::size_t compared = 0;
  for (const TableRow& row : table) {
    const auto verdicts = expected.find(row[0] + '-' + row[1]);
    if (verdicts == expected.end()) continue;
    ++compared;
    for (std::size_t i = 0; i < criteria.size(); ++i) {
      const auto column =
          std::find(table[0].begin(), table[0].end(), criteria[i]) - table[0].begin();
      const bool is_violated = row.at(column).starts_with("✗");
      const std::string cell = verdicts->first + '-' + criteria[i];
      if (verdicts->second[i] == 'V') EXPECT_TRUE(is_violated) << cell;
      if (verdicts->second[i] == 'H' && is_violated) expect_proof(cell);
    }
  }
  EXPECT_EQ(compared, expected.size());
}

TEST_F(PublishedVerdictSweeps, OfTheNineAttributesAreOursOrHaveACaseAgainstThem) {
  const std::map<std::string, std::string> paper{{"direct", "nnnyyyyyn"},
                                                 {"stocator", "ynyyyyyyn"},
                                                 {"staging", "ynyynnyny"},
                                                 {"magic", "ynyynnyny"},
                                                 {"emr", "yyyynynyn"}};
  const std::string found =
      program
          .run({"matrix", "--attributes", "--committer=direct,stocator,staging,magic,emr",
                "--markdown"})
          .out;
  EXPECT_NE(evidence.find(found), std::string::npos)
      << "docs/evidence.md is stale; run ./dev pages";
  const auto table = table_in(found, "| Attribute |");
  ASSERT_EQ(table.size(), 2 + 9);
  for (std::size_t column = 1; column <= paper.size(); ++column) {
    const std::string& committer = table[0].at(column);
    for (std::size_t line = 2; line < table.size(); ++line) {
      if (table[line][column][0] != paper.at(committer)[line - 2])
        expect_proof(committer + '-' + table[line][0]);
    }
  }
}

}  // namespace
}  // namespace revenant::testing
