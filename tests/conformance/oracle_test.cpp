// PostgreSQL as the oracle for the reference evaluator, the engine and the file format.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/planner/describe.h"
#include "model/csv/writer.h"
#include "model/data/copy_format.h"
#include "properties/core/row_comparison.h"
#include "properties/core/stored_tables.h"
#include "scenarios/query/generate/expressions.h"
#include "scenarios/query/generate/generators.h"
#include "scenarios/query/run/query_workload.h"
#include "tests/conformance/postgres.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

using properties::Answer;

using faults::Dice;
using scenarios::NamedTables;

/// A worker process that another test forks leaves by `_exit`, and so does not stop it.
Postgres& postgres() {
  static Postgres server;
  return server;
}

void load(const NamedTables& tables) {
  for (const auto& [given, table] : tables) {
    const std::string name = scenarios::sql_name(given);
    postgres().create(name, table.schema);
    ASSERT_EQ(postgres().run("COPY " + name + " FROM STDIN (FORMAT binary)",
                             encode_copy_file(table.data)),
              "");
  }
}

Answer answer_of_postgres(std::vector<std::string> statements, const model::Schema& schema) {
  statements.back() = "COPY (" + statements.back() + ") TO STDOUT (FORMAT binary)";
  const auto file = postgres().run(
      scenarios::sql_for(scenarios::SqlReader::postgres,
                         fmt::format(R"(DROP TABLE IF EXISTS made, "made = 1%", "gefüllt"; {})",
                                     fmt::join(statements, "; "))));
  if (!file) return tl::unexpected(file.error());
  return properties::rows_in({{"PostgreSQL's answer", sim::Bytes(*file)}}, schema);
}

Answer answer_of_engine(const QueryRun& run, const model::TableInfo& table) {
  if (run.outcome.jobs_failed > 0)
    return tl::unexpected(run.endings().back().substr(std::string_view("aborted: ").size()));
  return properties::rows_in(properties::visible_in(run.files_written(), table.directory),
                             table.schema);
}

/// An error may quote whichever bad value was met first.
bool agree(const Answer& left, const Answer& right) {
  const auto kind_of = [](const std::string& error) { return error.substr(0, error.find('"')); };
  if (!left || !right) return !left && !right && kind_of(left.error()) == kind_of(right.error());
  const auto [missing, extra] = properties::compare_rows(*left, *right);
  return missing.empty() && extra.empty();
}

std::string shown(const Answer& answer, const model::Schema& schema) {
  return answer ? model::write_csv(schema, *answer, model::Formulas::exact).text
                : answer.error() + '\n';
}

void note_features(const engine::Operator& node, std::set<std::string>& features) {
  const engine::Description description = describe(node);
  features.emplace(description.name);
  for (const char* word : {"colocated", "partitioned", "broadcast", "left,", "right,", "full,",
                           "partial,", "read as", "virtual", "temporary", "gather"}) {
    if (description.detail.find(word) != std::string::npos) features.insert(word);
  }
  for (const engine::Operator& input : node.inputs) note_features(input, features);
}

/// Counts in `seen` what the query was like.
void check_query(Dice& dice, std::uint64_t seed, const NamedTables& tables,
                 std::map<std::string, std::uint64_t>& seen) {
  const std::vector<std::string> statements = scenarios::random_statements(dice, tables);
  std::set<std::string> features;
  std::optional<Answer> expected;
  for (const faults::Profile profile : {faults::Profile::none, faults::Profile::tolerable}) {
    const std::string text = scenarios::random_scenario(dice, tables, statements).dump();
    SCOPED_TRACE(fmt::format("query {}: {}", seed, text));
    scenarios::QueryScenario scenario = read_scenario_text(text);
    scenario.run_config.profile = profile;
    const model::TableInfo& table = scenario.jobs.back().statement.target;
    if (!expected) expected = answer_of_postgres(statements, table.schema);
    const scenarios::QueryWorkload workload(scenario);
    const QueryRun run{workload.run(workload.choose(sim::Seed{seed}), sim::Recording::brief)};
    const Answer& reference = workload.obligations().all().back().answer;
    const Answer engine = answer_of_engine(run, table);
    ASSERT_TRUE(agree(*expected, reference) && agree(*expected, engine))
        << "PostgreSQL:\n"
        << shown(*expected, table.schema) << "reference:\n"
        << shown(reference, table.schema) << "engine:\n"
        << shown(engine, table.schema);
    ASSERT_THAT(run.violations(), IsEmpty());
    for (const engine::Fragment& fragment : scenario.jobs.back().plan->fragments)
      note_features(fragment.root, features);
  }
  if (!*expected) features.insert("error");
  if (*expected && (*expected)->rows > 0) features.insert("rows");
  for (const std::string& feature : features) ++seen[feature];
}

TEST(Oracle, RandomQueriesAgreeThreeWays) {
  const std::uint64_t count = query_count(sized(200, 400));
  std::map<std::string, std::uint64_t> seen;
  NamedTables tables;
  for (std::uint64_t seed = 0; seed < count && !HasFailure(); ++seed) {
    Dice::roll(sim::Seed{seed}, "query", [&](Dice& dice) {
      if (seed % 10 == 0) load(tables = scenarios::random_tables(dice));
      check_query(dice, seed, tables, seen);
    });
  }
  if (std::getenv("REVENANT_QUERIES") != nullptr) {
    for (const auto& [feature, queries] : seen) fmt::print("{:>8}  {}\n", queries, feature);
  }
  EXPECT_GT(seen["rows"], count * 6 / 10);
  for (const char* feature : {"error", "colocated", "partitioned", "broadcast", "left,", "right,",
                              "full,", "partial,", "read as", "virtual", "temporary", "gather",
                              "union all", "segmented aggregation", "streaming aggregation"}) {
    EXPECT_GE(seen[feature], count / 200) << feature;
  }
}

TEST(Oracle, LoadsTheFilesThatAJobWroteAndWritesTheSameBytes) {
  const std::string table =
      R"(tables={"things": {"csv": ")" + source_path("tests/engine/sql/things.csv") + R"("}})";
  const scenarios::QueryScenario scenario = orders({table, "sql=SELECT * FROM things"});
  const model::TableInfo& result = scenario.jobs.back().statement.target;
  const QueryRun run = simulate(scenario);
  std::size_t rows = 0;
  for (const auto& [path, content] :
       properties::visible_in(run.files_written(), result.directory)) {
    postgres().create("things", result.schema);
    ASSERT_EQ(postgres().run("COPY things FROM STDIN (FORMAT binary)", content.view()), "");
    EXPECT_EQ(postgres().run("COPY things TO STDOUT (FORMAT binary)"), std::string(content.view()));
    rows += std::stoul(postgres().run("COPY (SELECT count(*) FROM things) TO STDOUT").value());
  }
  EXPECT_EQ(rows, 6);
}

TEST(Oracle, WritesFilesThatWeReadAsTheValuesThatItWasGiven) {
  using enum model::Type;
  const model::Schema schema{{"i", bigint},  {"f", float8}, {"s", text},
                             {"b", boolean}, {"d", date},   {"t", timestamp}};
  const std::string rows =
      "-9223372036854775808,-Infinity,\"\",false,0001-01-01,1969-07-20 20:17:40.000001\n"
      "9223372036854775807,5e-324,\"é,\n\",true,9999-12-31,2000-01-01 00:00:00\n"
      ",,,,,\n";
  postgres().create("edges", schema);
  ASSERT_EQ(postgres().run("COPY edges FROM STDIN (FORMAT csv)", rows), "");
  EXPECT_EQ(shown(answer_of_postgres({"SELECT * FROM edges"}, schema), schema),
            "i,f,s,b,d,t\n" + rows);
}

}  // namespace
}  // namespace revenant::testing
