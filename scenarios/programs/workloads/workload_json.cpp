// The keys "initial_keys" and "operations" of a committer.

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scenarios/programs/workloads/table_workload.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;
using properties::RowKey;

constexpr std::size_t kMostOperations = 200;
constexpr std::size_t kMostKeys = 100;
constexpr std::int64_t kLargestKey = std::int64_t{1} << 52U;
constexpr std::size_t kLongestId = 40;
constexpr sim::Duration kLatestStart = std::chrono::hours(1);

/// Clients give a request up after 30 s.
constexpr sim::Duration kLongestRequestDelay = std::chrono::seconds(10);

std::vector<RowKey> read_keys(const JsonValue& list) {
  std::set<RowKey> keys;
  for (const JsonValue& key : list.items()) {
    if (!keys.insert(RowKey{key.integer(0, kLargestKey)}).second)
      key.refuse("this key is listed twice");
    if (keys.size() > kMostKeys) list.refuse("there can be at most {} keys", kMostKeys);
  }
  return {keys.begin(), keys.end()};
}

std::string read_actor(const std::optional<JsonValue>& by, const char* role, std::size_t count) {
  JsonValue::Names names;
  for (std::size_t i = 1; i <= count; ++i) names.push_back(fmt::format("{}-{}", role, i));
  return names.at(by ? by->one_of(role, names) : 0);
}

PlannedOperation read_operation(const JsonValue& entry, std::size_t number, std::size_t writers) {
  PlannedOperation operation{read_name(entry.at("do"))};
  if (operation.step == kJumpStep) {
    entry.allow_only({"do", "for"});
    operation.span = entry.at("for").duration(std::chrono::seconds(1));
    return operation;
  }
  const OperationKind kind = kind_of_step(operation.step);
  JsonValue::Names keys{"do", "id", "by", "at"};
  if (kind != OperationKind::maintenance)
    keys.emplace_back(kind == OperationKind::read ? "delay" : "keys");
  if (kind == OperationKind::maintenance && entry.find("keys"))
    entry.at("do").refuse_name("operation with keys", operation.step,
                               {kRowSteps.begin(), kRowSteps.end()});
  entry.allow_only(keys);
  const auto id = entry.find("id");
  operation.name = id ? read_name(*id, kLongestId) : fmt::format("{}-{}", operation.step, number);
  operation.actor = kind == OperationKind::read
                        ? read_actor(entry.find("by"), "reader", kMostActorsOfARole)
                        : read_actor(entry.find("by"), "writer", writers);
  if (const auto at = entry.find("at")) operation.at = at->duration({}, kLatestStart);
  if (const auto delay = entry.find("delay"))
    operation.span = delay->duration({}, kLongestRequestDelay);
  if (kind >= OperationKind::maintenance) return operation;
  operation.keys = read_keys(entry.at("keys"));
  if (operation.keys.empty()) entry.at("keys").refuse("name at least one key");
  return operation;
}

// Some tables can hold a key twice and others cannot, so no verdict would be right for both.
void require_new_keys(const PinnedWorkload& pinned, const std::vector<JsonValue>& entries) {
  std::multiset<RowKey> written;
  if (pinned.initial_keys) written.insert(pinned.initial_keys->begin(), pinned.initial_keys->end());
  for (const PlannedOperation& each : *pinned.operations) {
    if (each.step != "delete") written.insert(each.keys.begin(), each.keys.end());
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const PlannedOperation& each = (*pinned.operations)[i];
    for (const RowKey key : each.keys) {
      if (each.step == "append" && written.count(key) > 1)
        entries[i].refuse("an append needs keys that nothing else writes, and {} is not one",
                          sim::raw(key));
    }
  }
}

faults::Json keys_json(const std::vector<RowKey>& keys) {
  faults::Json list = faults::Json::array();
  for (const RowKey key : keys) list.push_back(sim::raw(key));
  return list;
}

}  // namespace

PinnedWorkload PinnedWorkload::read(const JsonValue& committer, std::size_t writers) {
  PinnedWorkload pinned;
  if (const auto keys = committer.find("initial_keys")) pinned.initial_keys = read_keys(*keys);
  const auto list = committer.find("operations");
  if (!list) return pinned;
  const std::vector<JsonValue> entries = list->items();
  if (entries.size() > kMostOperations)
    list->refuse("there can be at most {} operations", kMostOperations);
  std::vector<PlannedOperation>& operations = pinned.operations.emplace();
  std::set<std::string> names{std::string(kInitialRows)};
  for (const JsonValue& entry : entries) {
    const auto& added =
        operations.emplace_back(read_operation(entry, operations.size() + 1, writers));
    if (added.step != kJumpStep && !names.insert(added.name).second)
      entry.refuse(R"(the id "{}" is taken)", added.name);
  }
  if (std::ranges::none_of(operations,
                           [](const auto& each) { return each.actor.starts_with("writer"); }))
    list->refuse("give some writer an operation, or no run could fail");
  require_new_keys(pinned, entries);
  return pinned;
}

void pin_workload(const TableWorkload& workload, faults::Json& committer) {
  committer["initial_keys"] = keys_json(workload.initial_keys);
  faults::Json& list = committer["operations"] = faults::Json::array();
  for (const auto& [step, name, actor, keys, at, span] : workload.operations) {
    faults::Json& entry = list.emplace_back(faults::Json{{"do", step}});
    if (step != kJumpStep) entry.update({{"id", name}, {"by", actor}});
    if (!keys.empty()) entry["keys"] = keys_json(keys);
    if (at > sim::Duration{}) entry["at"] = sim::format_duration(at);
    if (span > sim::Duration{})
      entry[step == kJumpStep ? "for" : "delay"] = sim::format_duration(span);
  }
}

}  // namespace revenant::scenarios
