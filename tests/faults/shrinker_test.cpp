#include "faults/shrink/shrinker.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/shrink/query_input.h"
#include "scenarios/query/shrink/reductions.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/triage.h"
#include "sim/storage/core/knobs.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

std::shared_ptr<const faults::Input> input_of(const std::string& name,
                                              const Assignments& assignments) {
  const scenarios::ScenarioFile file(source_path("scenarios/library/" + name), assignments);
  scenarios::GivenRows rows;
  for (const auto& [table, loaded] : library_scenario(name, assignments).tables)
    rows[table] = std::make_shared<model::Table>(loaded.content);
  return query_input(file, rows, ".", built_in_registry());
}

faults::Verdict probed(const faults::Reproducer& reproducer) {
  return scenarios::probe(reproducer, 1min);
}

/// A zombie's rename in unit 5, among faults that do no harm.
faults::Reproducer noisy_zombie() {
  using enum faults::FaultKind;
  const faults::Plan plan{
      {throttle, before(attempt_scope(0, 0), "s3.get")},
      {.kind = clock_offset, .at = before(attempt_scope(2, 0), "s3.get"), .offset = 1s},
      {pause,
       before(attempt_scope(5, 0) + " / commit", "s3.copy"),
       "",
       {.at = after(attempt_scope(5, 1) + " / commit", "s3.copy")}},
      {error_after, after(attempt_scope(3, 0), "s3.put")}};
  const auto input = input_of(
      "orders.json",
      {"committer=lifespan-rename", "settings.batch_mode=false",
       R"(sql=["CREATE TABLE totals AS SELECT customer, count(*) FROM orders WHERE cents > 0 GROUP BY customer", "SELECT * FROM totals"])"});
  faults::Case run{sim::Seed{1}, faults::Profile::swarm, {}, faults::default_calm(plan), plan};
  run.knobs.set(sim::store_knobs::list_page, 100);
  return {input, run};
}

TEST(Shrinker, ReducesFaultsChoicesClusterBucketsRowsStatementsAndSettingsTogether) {
  const auto shrunk = faults::shrink(noisy_zombie(), {"no-zombie", ""}, {probed}).value();
  const faults::Case& run = shrunk.reproducer.run;
  EXPECT_EQ(shrunk.shrinkage.faults_before, 4);
  ASSERT_EQ(run.plan->size(), 1);
  EXPECT_EQ(run.plan->front().at.scope, attempt_scope(0, 0) + " / commit");
  EXPECT_THAT(run.knobs.entries(), IsEmpty());
  const auto scenario = nlohmann::json::parse(shrunk.reproducer.input->text().value());
  EXPECT_LE(scenario["cluster"]["workers"], 2);
  EXPECT_EQ(scenario["tables"]["orders"]["buckets"], 1);
  EXPECT_EQ(scenario["tables"]["orders"]["rows"].size(), 1);
  EXPECT_EQ(scenario["tables"]["orders"]["columns"].size(), 1);
  EXPECT_EQ(scenario["sql"].size(), 1);
  EXPECT_THAT(scenario["sql"][0].get<std::string>(), Not(HasSubstr("WHERE")));
  EXPECT_FALSE(scenario.contains("settings"));
  EXPECT_EQ(shrunk.shrinkage.minimality, faults::Minimality::passes);
  EXPECT_EQ(shrunk.shrinkage.timings, faults::kOtherTimings);
  EXPECT_FALSE(shrunk.shrinkage.cut_short);
}

TEST(Shrinker, KeepsToItsBudgetAndClaimsOnlyWhatItRan) {
  for (const std::uint64_t budget : {1, 3, 12}) {
    std::uint64_t runs = 0;
    const auto counting = [&](const faults::Reproducer& reproducer) {
      ++runs;
      return probed(reproducer);
    };
    const auto shrunk =
        faults::shrink(noisy_zombie(), {"no-zombie", ""}, {counting, budget}).value();
    EXPECT_LE(runs, budget);
    EXPECT_EQ(shrunk.shrinkage.runs, runs);
    EXPECT_TRUE(shrunk.shrinkage.cut_short);
    EXPECT_EQ(shrunk.shrinkage.minimality == faults::Minimality::unproven, budget < 12) << budget;
    EXPECT_TRUE(probed(shrunk.reproducer).failures.contains("no-zombie"));
  }
}

TEST(Shrinker, TradesFaultsThatOnlyPassTheTimeForOnePause) {
  faults::Plan plan;
  for (int unit = 0; unit < 5; ++unit)
    plan.push_back({faults::FaultKind::lost_reply, after(attempt_scope(unit, 0), "s3.get")});
  const auto fails_if_ten_seconds_late = [](const faults::Reproducer& reproducer) {
    sim::Duration late{};
    for (const faults::Fault& fault : reproducer.run.plan.value())
      late += fault.kind == faults::FaultKind::lost_reply ? 2s : fault.until.after.value_or(1h);
    faults::Verdict verdict;
    if (late > 9s && late < 11s) verdict.failures["settles"] = "it met the janitor";
    return verdict;
  };
  const faults::Reproducer failing{
      input_of("small.json", {}),
      {sim::Seed{1}, faults::Profile::plan, {}, faults::default_calm(plan), plan}};
  const auto shrunk = faults::shrink(failing, {"settles", ""}, {fails_if_ten_seconds_late}).value();
  ASSERT_EQ(shrunk.reproducer.run.plan->size(), 1);
  EXPECT_EQ(shrunk.reproducer.run.plan->front().kind, faults::FaultKind::pause);
}

TEST(Shrinker, GivesNothingForARunThatDoesNotFailSo) {
  EXPECT_FALSE(faults::shrink(noisy_zombie(), {"durable", ""}, {probed}));
}

TEST(Shrinker, NeverBlamesAJobForALossThatASmallerClusterCouldNotSurvive) {
  // Two losses are more than the profile draws, so this job fails although it "must survive".
  const faults::Plan plan{{faults::FaultKind::crash, before(attempt_scope(0, 0), "s3.get")},
                          {faults::FaultKind::crash, before(attempt_scope(1, 0), "s3.get")}};
  const faults::Reproducer failing{
      input_of("orders.json", {"tables.orders.generate.rows=40"}),
      {sim::Seed{1}, faults::Profile::tolerable, {}, faults::default_calm(plan), plan}};
  const auto shrunk =
      faults::shrink(failing, {"live", probed(failing).failures.at("live")}, {probed, 60}).value();
  EXPECT_EQ(shrunk.reproducer.run.plan->size(), 2);
  EXPECT_GE(nlohmann::json::parse(shrunk.reproducer.input->text().value())["cluster"]["workers"],
            2);
}

TEST(Shrinker, ATableTooLargeForACaseStaysItsRecipeUntilItFits) {
  const auto input = input_of("orders.json", {"tables.orders.generate.rows=15000"});
  EXPECT_THAT(input->text().value(), HasSubstr("\"generate\""));
  std::set<std::string> forms;
  for (std::size_t position = 0; position < 14; ++position) {
    const auto text = input->smaller(position)->text();
    forms.insert(!text                                             ? "none"
                 : text->find("\"generate\"") == std::string::npos ? "rows"
                                                                   : "recipe");
  }
  EXPECT_THAT(forms, ElementsAre("none", "recipe", "rows"));
}

TEST(ShorterSql, CutsStatementsClausesJoinsAndItemsButNothingInQuotes) {
  const std::string whole =
      "SELECT 1; SELECT a, f(b, ';') FROM t LEFT JOIN u USING (k) WHERE a > 0 AND s = 'x, where' "
      "GROUP BY a";
  const auto cuts = scenarios::shorter_sql(whole);
  for (const std::string part :
       {"SELECT 1; ", ", f(b, ';')", "a, ", "LEFT JOIN u USING (k) ",
        "WHERE a > 0 AND s = 'x, where' ", "AND s = 'x, where' ", " GROUP BY a"})
    EXPECT_THAT(cuts, Contains(std::string(whole).erase(whole.find(part), part.size()))) << part;
  for (const std::string& cut : cuts)
    EXPECT_EQ(std::count(cut.begin(), cut.end(), '\'') % 2, 0) << cut;
}

TEST(ShrinkerSweeps, FailuresOfLifespanRenameComeBackAsShortOneFaultStories) {
  auto input = input_of(
      "orders.json", {"committer=lifespan-rename", "store=hdfs", "tables.orders.generate.rows=60"});
  const auto workload = input->build();
  std::vector<std::size_t> faults_left;
  std::vector<std::size_t> lines;
  std::size_t steady = 0;
  for (std::uint64_t first = 1; faults_left.size() < 10 && first < 400; first += 10) {
    reports::Summary summary = scenarios::sweep(*workload, {.seeds = {first, 10}});
    scenarios::triage(summary, [&](const std::string& /*scenario*/) { return input; }, {});
    for (const auto& [property, finding] : summary.findings) {
      faults_left.push_back(finding.evidence.faults());
      lines.push_back(finding.evidence.story.size());
      EXPECT_FALSE(finding.evidence.shrinkage.value().cut_short);
      if (finding.evidence.shrinkage->timings != faults::kOtherTimings) continue;
      ++steady;
      const scenarios::ScenarioFile file(
          "case.json", finding.evidence.case_text,
          {"settings.task.status-refresh-max-wait=900ms", "knobs.schedule.timing=777"});
      const scenarios::QueryWorkload changed(
          scenarios::read_query({file.scenario(), {}, built_in_registry()}));
      const QueryRun again{changed.run(finding.evidence.run.value(), sim::Recording::brief)};
      EXPECT_THAT(again.violations(), Contains(StartsWith(property))) << finding.evidence.case_text;
    }
  }
  ASSERT_GE(faults_left.size(), 10);
  std::sort(faults_left.begin(), faults_left.end());
  EXPECT_EQ(faults_left[faults_left.size() / 2], 1);
  EXPECT_LE(faults_left.back(), 3);
  EXPECT_GE(steady, 7);
  EXPECT_THAT(lines, ::testing::Each(AllOf(::testing::Ge(2), ::testing::Le(15))));
}

}  // namespace
}  // namespace revenant::testing
