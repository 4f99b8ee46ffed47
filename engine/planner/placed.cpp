#include "engine/planner/placed.h"

#include <algorithm>

namespace revenant::engine {

bool Placed::keeps_together(const model::Channels& columns) const {
  return hashed_by &&
         std::all_of(hashed_by->begin(), hashed_by->end(), [&](const model::Channels& equal) {
           return std::find_first_of(equal.begin(), equal.end(), columns.begin(), columns.end()) !=
                  equal.end();
         });
}

void Placed::add(Operator::Step step, model::Schema schema, double estimated_memory) {
  Operator top{std::move(step), std::move(schema), {}, estimated_memory};
  top.inputs.push_back(std::move(tree));
  tree = std::move(top);
}

void Placed::follow_columns(const std::vector<std::optional<std::size_t>>& former) {
  const auto now_at = [&](const model::Channels& columns) {
    model::Channels positions;
    for (std::size_t i = 0; i < former.size(); ++i) {
      if (std::ranges::find(columns, former[i]) != columns.end()) positions.push_back(i);
    }
    return positions;
  };
  if (hashed_by) std::transform(hashed_by->begin(), hashed_by->end(), hashed_by->begin(), now_at);
  for (const std::size_t column : std::exchange(sorted_by, {})) {
    const model::Channels positions = now_at({column});
    if (positions.empty()) break;
    sorted_by.push_back(positions.front());
  }
}

void Placed::repartition(const model::Channels& keys, std::uint32_t count) {
  buckets = keys.empty() ? 1 : count;
  add(Exchange{keys.empty() ? Exchange::Kind::gather : Exchange::Kind::repartition, keys, buckets},
      tree.schema);
  hashed_by.emplace();
  for (const std::size_t key : keys) hashed_by->push_back({key});
  is_partitioned = true;
  sorted_by.clear();
}

void Placed::broadcast() {
  add(Exchange{Exchange::Kind::broadcast}, tree.schema);
  hashed_by.reset();
  sorted_by.clear();
}

}  // namespace revenant::engine
