#include "model/table/manifest.h"
#include "tests/conformance/postgres.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

TEST(CacheFiles, LoadIntoARealPostgres) {
  const scenarios::QueryScenario scenario = with_relation(
      R"([{"ingest": "all", "from": "kinds", "hash": "id"}, "SELECT * FROM \"all\""])",
      {R"(tables.kinds={"columns": {"id": "bigint", "x": "double", "s": "text", "b": "boolean", "d": "date", "t": "timestamp"},
        "rows": [[1, 0.5, "Ærø", true, "1969-07-20", "2024-02-29 12:30:00.25"], [2, null, null, null, null, null],
                 [3, -2, "a,b", false, "2024-01-31", "1999-12-31 23:59:59"]]})",
       "cluster.workers=2"});
  Postgres server;
  server.create("cached", scenario.catalog.at("all").schema);
  for (const auto& [path, content] : simulate(scenario).files_written()) {
    if (model::is_cache_file(path))
      EXPECT_EQ(server.run("COPY cached FROM STDIN (FORMAT binary)", content.view()), "");
  }
  EXPECT_EQ(server.run("COPY (SELECT * FROM cached ORDER BY id) TO STDOUT (FORMAT csv)"),
            "1,0.5,Ærø,t,1969-07-20,2024-02-29 "
            "12:30:00.25\n2,,,,,\n3,-2,\"a,b\",f,2024-01-31,1999-12-31 23:59:59\n");
}

}  // namespace

}  // namespace revenant::testing
