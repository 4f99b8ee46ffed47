#include "scenarios/query/load/overwrite_rules.h"

#include <algorithm>

#include "engine/config/settings.h"
#include "model/data/input_error.h"

namespace revenant::scenarios {

// Neither Spark's setting nor Presto's means anything for a table without partitions.
void settle_overwrite(model::Statement& statement, const QueryScenario& scenario) {
  const sim::KnobValues& settings = scenario.run_config.pinned;
  const auto levels = std::ssize(statement.target.layout.partitioned_by);
  auto& overwrite = statement.overwrite;
  if (overwrite) {
    overwrite->is_dynamic =
        settings.choice(engine::settings::partition_overwrite_mode) == "DYNAMIC" &&
        std::ranges::count(overwrite->partition, '/') < levels;
  } else if (!statement.creates_target && levels > 0 &&
             settings.choice(engine::settings::existing_partitions) == "OVERWRITE") {
    overwrite = {.is_dynamic = true};
  }
  if (!overwrite) return;
  const engine::CommitterType& committer = *scenario.committer.type;
  const std::string obstacle = committer.traits.obstacle_to_overwrite(
      {overwrite->is_dynamic, reads_table(statement, statement.target.name),
       scenario.committer.policy});
  if (!obstacle.empty())
    throw model::InputError(R"(the committer "{}" cannot overwrite "{}": {})", committer.name,
                            statement.target.name, obstacle);
}

bool reads_table(const model::Statement& statement, const std::string& table) {
  const auto scans = scans_of(statement);
  return std::ranges::any_of(scans, [&](const model::Scan* scan) { return scan->table == table; });
}

}  // namespace revenant::scenarios
