// Brings the rows that a join must match into the same unit.

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "engine/planner/placed.h"

namespace revenant::engine {
namespace {

using model::Channels;

bool holds(const Channels& columns, std::size_t column) {
  return std::ranges::find(columns, column) != columns.end();
}

/// For each column that `side` is hashed by, the other side's key that the join equates with it.
std::optional<Channels> counterparts(const Placed& side, const Channels& own_keys,
                                     const Channels& other_keys) {
  if (!side.keeps_together(own_keys)) return std::nullopt;
  Channels found;
  for (const Channels& equal : *side.hashed_by) {
    const auto key =
        std::find_first_of(own_keys.begin(), own_keys.end(), equal.begin(), equal.end());
    found.push_back(other_keys[static_cast<std::size_t>(key - own_keys.begin())]);
  }
  return found;
}

class JoinPlacement {
 public:
  JoinPlacement(const model::Join& join, Placed& left, Placed& right, const PlannerOptions& options)
      : join_(join), left_(left), right_(right), options_(options) {}

  HashJoin place() {
    const std::string apart = why_not_colocated();
    const std::string_view wanted = options_.knobs.choice(settings::join_distribution_type);
    const bool can_broadcast = !join_.keeps_right();
    if (apart.empty() && (wanted != "BROADCAST" || !can_broadcast)) return colocate();
    std::string why = "join_distribution_type is PARTITIONED";
    if (!can_broadcast) {
      why = "a right or full join cannot broadcast";
    } else if (wanted == "BROADCAST") {
      return broadcast("join_distribution_type is BROADCAST");
    } else if (wanted == "AUTOMATIC") {
      why = why_too_large_to_broadcast();
      if (why.empty()) return broadcast(apart + ", and the right side is small");
    }
    repartition();
    return {join_, HashJoin::Distribution::partitioned, fmt::format("{}, and {}", apart, why)};
  }

 private:
  [[nodiscard]] bool is_hashed_alike() const {
    if (!left_.hashed_by || !right_.hashed_by ||
        left_.hashed_by->size() != right_.hashed_by->size())
      return false;
    for (std::size_t i = 0; i < left_.hashed_by->size(); ++i) {
      bool equated = false;
      for (std::size_t key = 0; key < join_.left_keys.size(); ++key)
        equated = equated || (holds((*left_.hashed_by)[i], join_.left_keys[key]) &&
                              holds((*right_.hashed_by)[i], join_.right_keys[key]));
      if (!equated) return false;
    }
    return true;
  }

  [[nodiscard]] std::string why_not_colocated() const {
    if (!is_hashed_alike()) return "the sides are not both bucketed by the keys";
    if (!options_.is_on(settings::colocated_join)) return "colocated_join is off";
    const auto [fewer, more] = std::minmax(left_.buckets, right_.buckets);
    if (fewer == more) return "";
    const std::string counts =
        fmt::format("the sides have {} and {} buckets", left_.buckets, right_.buckets);
    if (more % fewer != 0 || !std::has_single_bit(more / fewer))
      return counts + ", whose ratio is no power of two";
    if (!options_.is_on(settings::mismatched_buckets))
      return counts + " while hive.optimize_mismatched_bucket_count is off";
    return "";
  }

  [[nodiscard]] std::string why_too_large_to_broadcast() const {
    if (right_.size.bytes() > options_.number(settings::broadcast_limit))
      return "the right side is above join_max_broadcast_table_size";
    if (right_.size.hash_table_bytes(join_.right_keys) >
        options_.number(settings::memory_limit) / 4)
      return "the right side would take over a quarter of query_max_memory_per_node";
    return right_.size.rows > left_.size.rows ? "the right side has more rows than the left" : "";
  }

  HashJoin colocate() {
    const auto [fewer, more] = std::minmax({left_.buckets, right_.buckets});
    if (fewer == more)
      return {join_, HashJoin::Distribution::colocated, "both sides are bucketed by the keys"};
    Placed& finer = left_.buckets == more ? left_ : right_;
    finer.buckets = fewer;
    for_each_in_stage(finer.tree, [&](Operator& each) {
      if (auto* scan = each.as<TableScan>()) scan->rule.buckets = finer.buckets;
      if (auto* exchange = each.as<Exchange>()) exchange->buckets = finer.buckets;
    });
    return {join_, HashJoin::Distribution::colocated,
            fmt::format("both sides are bucketed by the keys, and {} buckets are read as {}", more,
                        fewer)};
  }

  HashJoin broadcast(std::string why) {
    right_.broadcast();
    return {join_, HashJoin::Distribution::broadcast, std::move(why)};
  }

  /// A side that is already bucketed by some of the keys stays, and the other follows it.
  void repartition() {
    if (options_.is_on(settings::colocated_join)) {
      if (const auto keys = counterparts(left_, join_.left_keys, join_.right_keys);
          keys && !keys->empty())
        return right_.repartition(*keys, left_.buckets);
      if (const auto keys = counterparts(right_, join_.right_keys, join_.left_keys);
          keys && !keys->empty())
        return left_.repartition(*keys, right_.buckets);
    }
    left_.repartition(join_.left_keys, options_.partitions);
    right_.repartition(join_.right_keys, options_.partitions);
  }

  const model::Join& join_;
  Placed& left_;
  Placed& right_;
  const PlannerOptions& options_;
};

/// A column that an outer join pads with NULLs no longer says which bucket its row is in.
void follow_join(const model::Join& join, const Placed& right, Placed& left) {
  const std::size_t width = left.tree.schema.size();
  if (join.kind != model::Join::Kind::inner) left.sorted_by.clear();
  for (std::size_t i = 0; left.hashed_by && i < left.hashed_by->size(); ++i) {
    Channels& equal = (*left.hashed_by)[i];
    Channels on_right = right.hashed_by ? (*right.hashed_by)[i] : Channels{};
    for (std::size_t key = 0; key < join.left_keys.size(); ++key) {
      if (join.kind == model::Join::Kind::inner && holds(equal, join.left_keys[key]))
        on_right.push_back(join.right_keys[key]);
    }
    if (join.keeps_right()) equal.clear();
    if (join.keeps_left()) continue;
    for (const std::size_t column : on_right) equal.push_back(width + column);
  }
}

}  // namespace

Placed place_join(const model::PlanNode& node, Placed left, Placed right,
                  const PlannerOptions& options) {
  const auto& join = std::get<model::Join>(node.step);
  HashJoin step = JoinPlacement(join, left, right, options).place();
  follow_join(join, right, left);
  left.add(std::move(step), node.schema, right.size.hash_table_bytes(join.right_keys));
  left.tree.inputs.push_back(std::move(right.tree));
  left.size = left.size.joined(right.size);
  return left;
}

}  // namespace revenant::engine
