// The smaller forms of a scenario with competing writers.

#include <nlohmann/json.hpp>

#include "scenarios/programs/workloads/table_workload.h"

namespace revenant::scenarios {
namespace {

using faults::Json;

ScenarioEdit without_operations(std::size_t first, std::size_t last) {
  return [=](Json& scenario) {
    Json& list = scenario["committer"]["operations"];
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(first),
               list.begin() + static_cast<std::ptrdiff_t>(last));
  };
}

void add_simpler_forms(const Json& operation, std::size_t index, std::vector<ScenarioEdit>& edits) {
  const auto edit = [&](const std::function<void(Json&)>& change) {
    edits.emplace_back([=](Json& scenario) { change(scenario["committer"]["operations"][index]); });
  };
  const std::size_t keys = operation.contains("keys") ? operation["keys"].size() : 0;
  for (std::size_t key = 0; keys > 1 && key < keys; ++key)
    edit([key](Json& entry) { entry["keys"].erase(key); });
  for (const char* key : {"at", "delay"}) {
    if (operation.contains(key)) edit([key](Json& entry) { entry.erase(key); });
  }
}

}  // namespace

// The last go first, since what follows the violation can always go.
std::vector<ScenarioEdit> edits_of_workload(const Json& scenario) {
  constexpr std::size_t kFewOperations = 4;
  const Json& committer = scenario.at("committer");
  const Json operations = committer.value("operations", Json::array());
  const std::size_t count = operations.size();
  std::vector<ScenarioEdit> edits;
  if (count > kFewOperations)
    edits = {without_operations(count / 2, count), without_operations(0, count / 2)};
  for (std::size_t i = count; i > 0 && count > 1; --i)
    edits.push_back(without_operations(i - 1, i));
  for (const std::int64_t fewer : counts_below(committer.at("writers").get<std::int64_t>()))
    edits.emplace_back([=](Json& json) { json["committer"]["writers"] = fewer; });
  if (const std::size_t keys = committer.value("initial_keys", Json::array()).size(); keys > 0) {
    edits.emplace_back([](Json& json) { json["committer"]["initial_keys"].clear(); });
    for (std::size_t key = keys; key > 0 && keys > 1; --key)
      edits.emplace_back([key](Json& json) { json["committer"]["initial_keys"].erase(key - 1); });
  }
  for (std::size_t i = 0; i < count; ++i) add_simpler_forms(operations[i], i, edits);
  return edits;
}

}  // namespace revenant::scenarios
