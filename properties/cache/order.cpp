#include <fmt/format.h>

#include "model/table/relation.h"
#include "properties/cache/cache_ledger.h"
#include "properties/cache/judges.h"

namespace revenant::properties {
namespace {

/// What the resource manager has announced.
struct Memberships {
  std::map<model::Epoch, std::vector<model::NodeKey>> nodes;
  std::map<model::JobId, model::Epoch> at_submission;
};

class NodeOrder {
 public:
  NodeOrder(const std::string& name, Memberships& memberships)
      : self_(model::node_key(name)), memberships_(memberships) {}

  /// What is wrong, or nothing.
  std::string take(const model::CacheFact& fact) {
    using enum model::CacheStep;
    std::string wrong = fact.step == evicted ? flaw_in_victim(fact) : "";
    cache_.apply(fact);
    const model::CacheFact* victim =
        std::exchange(last_victim_, fact.step == evicted ? &fact : nullptr);
    if (victim != nullptr && fact.step != evicted && cache_.used + victim->bytes <= cache_.capacity)
      return fmt::format("evicted {} although there was room", to_string(victim->key));
    return wrong;
  }

 private:
  std::string flaw_in_victim(const model::CacheFact& fact) {
    if (cache_.epoch < memberships_.at_submission[fact.attempt.job])
      return fmt::format("evicted {} by a membership from before job {}", to_string(fact.key),
                         number(fact.attempt.job));
    const model::PartitionKey* due = nullptr;
    bool owns_victim = false;
    std::pair<bool, std::uint64_t> lowest{true, UINT64_MAX};
    for (const auto& [key, entry] : cache_.entries) {
      if (entry.pins > 0) continue;
      const std::pair rank{owns(entry.anchor.value_or(key)), entry.last_use};
      if (key == fact.key) owns_victim = rank.first;
      if (rank >= lowest) continue;
      lowest = rank;
      due = &key;
    }
    if (due != nullptr && *due == fact.key) return "";
    if (due == nullptr)
      return fmt::format("evicted {} although every entry was pinned", to_string(fact.key));
    return fmt::format(
        "evicted {} before {}, {}", to_string(fact.key), to_string(*due),
        lowest.first || !owns_victim ? "which was used less recently" : "which it does not own");
  }

  bool owns(const model::PartitionKey& key) {
    const std::vector<model::NodeKey>& nodes = memberships_.nodes[cache_.epoch];
    return !nodes.empty() && nodes[owner_of(key.relation, key.partition, nodes)] == self_;
  }

  model::NodeKey self_;
  Memberships& memberships_;
  CacheLedger cache_;
  const model::CacheFact* last_victim_ = nullptr;  ///< Until the step that it made room for.
};

}  // namespace

std::optional<Violation> judge_order(const sim::History& history, const RunContext& /*run*/) {
  Memberships memberships;
  std::map<sim::HostId, NodeOrder> nodes;
  for (const sim::Record& record : history.records) {
    if (const auto* members = record.fact<model::MembersChanged>()) {
      for (const std::string& name : members->nodes)
        memberships.nodes[members->epoch].push_back(model::node_key(name));
    }
    if (const auto* job = record.fact<model::JobSubmitted>())
      memberships.at_submission[job->job] = job->epoch;
    const auto* fact = record.fact<model::CacheFact>();
    if (fact == nullptr) continue;
    const std::string& name = history.hosts.at(raw(record.host));
    if (const std::string wrong =
            nodes.try_emplace(record.host, name, memberships).first->second.take(*fact);
        !wrong.empty())
      return breach_at(record, fmt::format("{} {}", name, wrong));
  }
  return std::nullopt;
}

}  // namespace revenant::properties
