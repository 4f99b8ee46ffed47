#include <numeric>

#include <fmt/format.h>

#include "model/data/input_error.h"
#include "reports/cache/hit_curve.h"
#include "scenarios/query/run/exports.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

std::string trace_text_of(scenarios::QueryScenario scenario) {
  scenario.options.exports_cache_trace = true;
  const QueryRun run = simulate(std::move(scenario));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.outcome.artifacts.front().file_name, scenarios::kCacheTraceArtifact);
  return run.outcome.artifacts.front().content;
}

TEST(SizingSweeps, OneTracePredictsTheSimulatedHitsAtEverySizeExactly) {
  for (const char* nodes : {"cluster.workers=1", "cluster.workers=3"}) {
    const reports::LruCurve curve(
        reports::read_cache_trace(trace_text_of(library_scenario("workload.json", {nodes}))));
    std::set<std::uint64_t> sizes{curve.largest_partition()};
    for (const auto& step : curve.steps()) sizes.insert({step.size - 1, step.size});
    std::set<std::uint64_t> distinct;
    for (auto size = sizes.find(curve.largest_partition()); size != sizes.end(); ++size) {
      const QueryRun run =
          simulate(library_scenario("workload.json", {nodes, fmt::format("cache.size={}", *size)}));
      EXPECT_EQ(run.outcome.cache.hits, curve.hits_at(*size)) << nodes << ", size " << *size;
      distinct.insert(run.outcome.cache.hits);
    }
    EXPECT_GE(distinct.size(), 8);
    RecordProperty(nodes, static_cast<int>(sizes.size()));
    if (!is_long_tier()) break;
  }
}

// The reference string of Silberschatz's textbook: with three frames, LRU faults 12 times and
// Belady's rule 9.
TEST(Sizing, GivesTheTextbooksFigures) {
  const reports::CacheTrace trace{{{{7, 0, 1, 2, 0, 3, 0, 4, 2, 3, 0, 3, 2, 1, 2, 0, 1, 7, 0, 1},
                                    std::vector<std::uint64_t>(8, 10)}},
                                  20};
  const reports::LruCurve curve(trace);
  EXPECT_EQ(curve.hits_at(30), 20 - 12);
  EXPECT_EQ(curve.hits_at(39), 20 - 12);
  EXPECT_EQ(curve.hits_at(60), 20 - 6);
  EXPECT_THAT(reports::belady_hits(trace, std::array<std::uint64_t, 4>{9, 10, 30, 60}),
              ElementsAre(0, 0, 20 - 9, 20 - 6));
}

TEST(CacheTrace, HasEachEntrysQueryAndNoFormula) {
  const std::string text = trace_text_of(with_relation(
      R"([{"ingest": "=r", "from": "r", "hash": "n", "partitions": 1}, "-- all\nSELECT * FROM \"=r\""])",
      {"cache.size=600"}));
  EXPECT_THAT(
      text,
      StartsWith("format,microseconds,node,event,relation,version,partition,bytes,job,query\n"));
  EXPECT_THAT(text, HasSubstr(",node-0,miss,r,1,0,161,1,ingest =r from r\n"));
  EXPECT_THAT(text, HasSubstr(",node-0,evict,r,1,3,161,2,\"'-- all\nSELECT"));
  EXPECT_THAT(text, HasSubstr(",node-0,miss,'=r,1,0,581,2,"));
  EXPECT_EQ(reports::read_cache_trace(text).accesses, 5);
}

TEST(CacheTrace, OfFormatOneLoads) {
  const reports::CacheTrace trace = reports::read_cache_trace(
      content_of(source_path("tests/scenarios/stored/cache-trace-format-1.csv")));
  EXPECT_EQ(trace.nodes.size(), 2);
  EXPECT_EQ(trace.accesses, 18);
}

TEST(CacheTrace, LoadsAsASpreadsheetSavesIt) {
  const reports::CacheTrace trace = reports::read_cache_trace(
      "format,microseconds,node,event,relation,version,partition,bytes\r\n"
      "1,\"62,561\",a,start,,,,1.07374E+10\r\n1,\"62,561\",a,miss,r,1,0,\"1,234\"\r\n,,,,,,,\r\n");
  EXPECT_THAT(trace.nodes.at(0).bytes, ElementsAre(1234));
}

TEST(CacheTrace, ThatIsNoneIsRefusedWithTheCause) {
  const auto refusal = [](const std::string& rows) {
    return message_of<model::InputError>([&] {
      std::ignore = reports::read_cache_trace(
          "format,node,event,relation,version,partition,bytes,microseconds\n" + rows);
    });
  };
  EXPECT_THAT(refusal(""), HasSubstr("no access"));
  EXPECT_THAT(refusal("1,a,hit,r,1,0,5,9\n1,a,hit,r,1,0,5,8\n"), HasSubstr("must keep its order"));
  EXPECT_THAT(refusal("2,a,hit,r,1,0,5,0\n"), HasSubstr("reads formats up to 1"));
  EXPECT_THAT(refusal("1,a,hat,r,1,0,5,0\n"), HasSubstr(R"(entry 1: "hat" is no event)"));
  EXPECT_THAT(refusal("1,a,hit,r,1,0,-5,0\n"), HasSubstr(R"("bytes" is not from 0)"));
  EXPECT_THAT(refusal("1,a,miss,r,1,0,5,0\n1,a,hit,r,1,0,6,0\n"),
              HasSubstr("entry 2: its partition has 6 bytes, and had 5"));
  EXPECT_THAT(
      message_of<model::InputError>([] { std::ignore = reports::read_cache_trace("a,b\n1,2\n"); }),
      HasSubstr(R"(no column "format")"));
}

}  // namespace

}  // namespace revenant::testing
