#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/protocol/cache_facts.h"
#include "tests/support/simulation.h"

namespace revenant::testing {

/// The relation "r" has the numbers 1 to 40 in four partitions of 161 bytes, and "later" 1 to 8.
/// There is one worker, which runs one lifespan at a time. `sql` and `more` are JSON.
[[nodiscard]] inline scenarios::QueryScenario with_relation(const std::string& sql,
                                                            const Assignments& more = {}) {
  Assignments all{R"(tables={
      "r": {"generate": {"rows": 40, "columns": {"n": {"distribution": "sequential"}}},
            "relation": {"range": "n", "partitions": 4}},
      "later": {"generate": {"rows": 8, "columns": {"n": {"distribution": "sequential"}}}}})",
                  "sql=" + sql, "cluster.workers=1", "settings.concurrent_lifespans_per_task=1"};
  all.insert(all.end(), more.begin(), more.end());
  return library_scenario("small.json", all);
}

inline constexpr const char* kSum = R"({"query": "SELECT sum(n) AS n FROM r"})";

/// A JSON list of `steps`.
[[nodiscard]] inline std::string list_of(const std::vector<std::string>& steps) {
  std::string list;
  for (const std::string& step : steps) list += (list.empty() ? "[" : ",") + step;
  return list + ']';
}

/// "node-0 3" for each time that a node took `step` with partition 3 for `job`.
[[nodiscard]] inline std::vector<std::string> cache_steps(const QueryRun& run,
                                                          model::CacheStep step,
                                                          std::uint32_t job) {
  std::vector<std::string> found;
  for (const sim::Record& record : run.outcome.history.records) {
    const auto* fact = record.fact<model::CacheFact>();
    if (fact != nullptr && fact->step == step && number(fact->attempt.job) == job)
      found.push_back(run.outcome.history.hosts[raw(record.host)] + ' ' +
                      std::to_string(number(fact->key.partition)));
  }
  return found;
}

}  // namespace revenant::testing
