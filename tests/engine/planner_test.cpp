#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "scenarios/query/run/exports.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

scenarios::QueryScenario planned(const std::string& sql, Assignments assignments = {}) {
  const auto add_table = [&](const char* name, int rows, const char* layout) {
    assignments.push_back(fmt::format(
        R"(tables.{}={{"generate": {{"rows": {}, "columns": {{"k": {{"max": 50}}, "v": {{"max": 9}}, "w": {{}}}}}}{}}})",
        name, rows, layout));
  };
  add_table("eight", 400, R"(, "bucketed_by": "k", "buckets": 8, "sorted_by": ["k", "v"])");
  add_table("four", 500, R"(, "bucketed_by": "k", "buckets": 4)");
  add_table("three", 500, R"(, "bucketed_by": "k", "buckets": 3)");
  add_table("large", 900, "");
  add_table("small", 10, "");
  assignments.push_back("sql=" + sql);
  return orders(assignments);
}

std::string explained(const std::string& sql, const Assignments& assignments = {}) {
  scenarios::QueryScenario scenario = planned(sql, assignments);
  scenario.tables.clear();
  return plans_as_text(scenario);
}

/// For each stage: its units, and G, D and R for its marks. Sections are parted by a bar.
std::string shape_of(const std::string& sql, const Assignments& assignments = {}) {
  const scenarios::QueryScenario scenario = planned(sql, assignments);
  EXPECT_THAT(simulate(scenario).violations(), IsEmpty()) << sql;
  const engine::JobPlan& plan = *scenario.jobs.back().plan;
  std::string shape;
  for (const engine::Section& section : plan.sections) {
    for (const model::StageId id : section.stages)
      shape += fmt::format("{}{}{}{} ", plan[id].units.count, plan[id].grouped ? "G" : "",
                           plan[id].dynamic ? "D" : "", plan[id].recoverable ? "R" : "");
    shape += "| ";
  }
  return shape.substr(0, shape.size() - 3);
}

TEST(Planner, AggregatesInPlaceOnlyIfNoGroupCanSpanTwoBuckets) {
  EXPECT_EQ(shape_of("SELECT v FROM eight"), "8GDR");
  EXPECT_EQ(shape_of("SELECT v, count(*) FROM eight GROUP BY v, k"), "8GDR");
  EXPECT_EQ(shape_of("SELECT v, count(*) FROM eight GROUP BY v"), "4 4");
  EXPECT_EQ(shape_of("SELECT count(*) FROM eight GROUP BY k % 2"), "4 4");
  EXPECT_EQ(shape_of("SELECT count(*) FROM eight"), "1 4");
  EXPECT_EQ(shape_of("SELECT max(n) FROM (SELECT count(*) n FROM eight GROUP BY k) c"), "1 8GD");
  EXPECT_EQ(shape_of("SELECT v FROM eight", {"settings.grouped_execution=false"}), "4");
  EXPECT_EQ(shape_of("SELECT v FROM eight", {"settings.recoverable_grouped_execution=false"}),
            "8GD");
  EXPECT_THAT(explained("SELECT sum(v) FROM eight"),
              AllOf(HasSubstr("partial, by ()"), HasSubstr("final, by ()")));
  EXPECT_THAT(explained("SELECT count(DISTINCT v) FROM eight"), Not(HasSubstr("partial")));
}

TEST(Planner, ColocatesJoinsOnBucketsAndOtherwiseMovesOneSideOrBoth) {
  EXPECT_EQ(shape_of("SELECT a.v FROM eight a FULL JOIN eight b USING (k, v)"), "8GDR");
  EXPECT_EQ(shape_of("SELECT count(*) FROM eight a JOIN eight b ON a.k = b.k GROUP BY b.k"),
            "8GDR");
  EXPECT_EQ(
      shape_of(
          "SELECT count(*) FROM eight a LEFT JOIN eight b ON a.k = b.k AND a.v > 3 GROUP BY b.k"),
      "4 8GD");
  EXPECT_EQ(shape_of("SELECT k FROM eight JOIN large USING (k)"), "8G 4");
  EXPECT_EQ(shape_of("SELECT k FROM eight RIGHT JOIN small USING (k)"), "4 4");
  EXPECT_EQ(shape_of("SELECT w FROM eight JOIN large USING (w)"), "4 4 4");
  EXPECT_EQ(shape_of("SELECT k FROM eight JOIN four USING (k)", {"settings.colocated_join=false"}),
            "4 4 4");
}

TEST(Planner, ReadsMismatchedBucketsAsTheSmallerCountAndKeepsTheirNumbers) {
  const Assignments optimize{"settings.hive.optimize_mismatched_bucket_count=true"};
  EXPECT_EQ(shape_of("SELECT k FROM eight JOIN four USING (k)"), "8G 4");
  EXPECT_EQ(shape_of("SELECT k FROM eight JOIN four USING (k)", optimize), "4GDR");
  EXPECT_EQ(shape_of("SELECT k FROM eight JOIN three USING (k)", optimize), "8G 3");
  EXPECT_EQ(
      simulate(planned(R"(SELECT max(eight."$bucket") FROM eight JOIN four USING (k))", optimize))
          .table(),
      "max\n7\n");
}

TEST(Planner, KeepsAGroupedStageWithABroadcastSideRecoverable) {
  const std::string sql = "SELECT eight.k FROM eight LEFT JOIN small USING (v)";
  EXPECT_EQ(shape_of(sql), "4 | 8GDR");
  EXPECT_EQ(shape_of(sql, {"settings.recoverable_grouped_execution=false"}), "8GD 4");
  EXPECT_EQ(shape_of(sql, {"settings.join_max_broadcast_table_size=1"}), "4 4 4");
}

TEST(Planner, GivesUnbucketedScansVirtualBucketsThatColocateNoKeys) {
  EXPECT_EQ(shape_of("SELECT k FROM large"), "4");
  EXPECT_EQ(shape_of("SELECT k FROM large", {"settings.hive.virtual_bucket_count=5"}), "5GDR");
  EXPECT_EQ(shape_of("SELECT DISTINCT k FROM large", {"settings.hive.virtual_bucket_count=5"}),
            "4 4");
}

TEST(Planner, RedistributesAWriteOnlyIfItsFragmentIsNotPartitioned) {
  const std::string create =
      "CREATE TABLE t WITH (bucketed_by = ARRAY['v'], bucket_count = 3) AS SELECT * FROM ";
  EXPECT_EQ(shape_of(create + "eight"), "8GDR");
  EXPECT_EQ(shape_of(create + "large"), "3 4");
}

TEST(Planner, MakesEveryStageRecoverableInBatchMode) {
  const std::string sql = "SELECT count(*) FROM large a FULL JOIN large b USING (w)";
  EXPECT_EQ(shape_of(sql, {"settings.batch_mode=true", "settings.hash_partition_count=6"}),
            "6GDR | 6GDR | 6GDR | 1GDR");
  EXPECT_EQ(shape_of(sql, {"settings.batch_mode=true",
                           "settings.exchange_materialization_strategy=none"}),
            "1 4 4 4");
}

TEST(Planner, MaterializesAutomaticallyOnlyAboveTheMemoryLimit) {
  const std::string sql = "SELECT w, count(*) FROM large GROUP BY w";
  Assignments settings{"settings.exchange_materialization_strategy=AUTOMATIC",
                       "settings.concurrent_lifespans_per_task=1"};
  EXPECT_EQ(shape_of(sql, settings), "4 4");
  settings.emplace_back("settings.query_max_memory_per_node=4kB");
  EXPECT_EQ(shape_of(sql, settings), "4 | 100GDR");
}

TEST(Planner, WritesAMaterializedCteOnceForAllItsReaders) {
  const auto sql = [](const char* manner) {
    return fmt::format(
        "WITH c AS {} (SELECT k, sum(v) s FROM eight GROUP BY k), unread AS MATERIALIZED (SELECT 1 "
        "/ 0 FROM small) SELECT k FROM c a JOIN c b USING (k, s)",
        manner);
  };
  EXPECT_EQ(shape_of(sql("")), "8GDR");
  EXPECT_EQ(shape_of(sql("MATERIALIZED")), "8GDR | 8GDR");
  EXPECT_EQ(shape_of(sql(""), {"settings.cte_materialization_strategy=ALL"}), "8GDR | 8GDR");
  EXPECT_EQ(shape_of(sql("NOT MATERIALIZED"), {"settings.cte_materialization_strategy=ALL"}),
            "8GDR");
}

TEST(Planner, ReliesOnOrderOnlyWhereItCoversKeysAndBothSettingsAllow) {
  const Assignments both{"settings.segmented_aggregation_enabled=true",
                         "settings.hive.order_based_execution_enabled=true"};
  EXPECT_THAT(explained("SELECT DISTINCT w, k FROM eight", both),
              AllOf(HasSubstr("segmented aggregation by (w, k), pre-grouped by (k)"),
                    HasSubstr("files not split")));
  EXPECT_THAT(explained("SELECT DISTINCT v, k FROM eight", both),
              HasSubstr("streaming aggregation"));
  EXPECT_THAT(explained("SELECT DISTINCT v, w FROM eight", both), Not(HasSubstr("merged")));
  EXPECT_THAT(explained("SELECT DISTINCT w, k FROM eight", {both[0]}),
              HasSubstr("hive.order_based_execution_enabled is off"));
  EXPECT_THAT(explained("SELECT DISTINCT w, k FROM eight", {both[1]}),
              HasSubstr("segmented_aggregation_enabled is off"));
}

TEST(Planner, AJoinThatWouldNotFitTheJudgesIsRefusedBeforeItIsMade) {
  const auto scenario = orders({"tables.orders.generate.rows=30000",
                                "sql=SELECT count(*) FROM orders a JOIN orders b USING (status)"});
  EXPECT_THAT(message_of<faults::BadInput>([&] { std::ignore = simulate(scenario); }),
              HasSubstr("values, and the limit is 100000000"));
}

TEST(Planner, UsesFewerTasksRatherThanMoreStreamsThanARunHasFibersFor) {
  EXPECT_THAT(
      explained("SELECT w FROM large a FULL JOIN large b USING (w)", {"cluster.workers=2000"}),
      HasSubstr("stage 0: 64 tasks"));
}

TEST(Planner, CountsConcurrentSectionsAndLostWorkersInItsEstimate) {
  const auto peak = [](const Assignments& settings) {
    return planned(
               "WITH a AS MATERIALIZED (SELECT DISTINCT w FROM large), b AS MATERIALIZED (SELECT "
               "DISTINCT w FROM large) SELECT w FROM a UNION ALL SELECT w FROM b",
               settings)
        .jobs[0]
        .plan->estimated_peak_memory;
  };
  EXPECT_EQ(peak({}), 2 * peak({"settings.max_concurrent_materializations=1"}));
  EXPECT_EQ(peak({}), 2 * peak({"settings.recoverable_grouped_execution=false"}));
}

}  // namespace
}  // namespace revenant::testing
