#include "engine/operators/aggregation/call_states.h"

namespace revenant::engine {
namespace {

/// The rows of `values` from `first` on, with NULL for each that its group has had before.
model::Column first_occurrences(const model::Column& values, std::size_t first,
                                std::span<const GroupIndex> groups, GroupTable& seen) {
  model::Column owners(model::Type::bigint);
  for (const GroupIndex group : groups) owners.add_integer(group);
  model::Column given(values.type());
  given.add_range(values, first, groups.size());

  std::size_t next_new = seen.size();
  std::vector<GroupIndex> pairs(groups.size());
  seen.assign({&owners, &given}, 0, pairs);
  model::Column fresh(values.type());
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    if (pairs[row] == next_new) {
      fresh.add_from(given, row);
      ++next_new;
    } else {
      fresh.add_null();
    }
  }
  return fresh;
}

}  // namespace

CallStates::CallStates(const Aggregation& aggregation) : phase_(aggregation.phase) {
  for (const model::AggregateCall& call : aggregation.step.calls) {
    calls_.push_back({call.argument, Accumulator::make(call)});
    if (call.distinct)
      calls_.back().seen.emplace(
          model::Schema{{"", model::Type::bigint}, {"", call.argument_type}});
  }
}

void CallStates::add(const model::Page& page, std::size_t first, std::span<const GroupIndex> groups,
                     std::size_t group_count) {
  for (auto& [argument, accumulator, seen] : calls_) {
    accumulator->resize(group_count);
    const model::Column* values = argument ? &page.columns[*argument] : nullptr;
    if (phase_ == Aggregation::Phase::final) {
      accumulator->merge(*values, first, groups);
    } else if (seen) {
      const model::Column fresh = first_occurrences(*values, first, groups, *seen);
      accumulator->add(&fresh, 0, groups);
    } else {
      accumulator->add(values, first, groups);
    }
  }
}

Fallible<> CallStates::drain_into(model::Page& keys) {
  for (auto& [argument, accumulator, seen] : calls_) {
    accumulator->resize(keys.rows);
    auto column =
        phase_ == Aggregation::Phase::partial ? accumulator->states() : accumulator->results();
    if (!column) return tl::unexpected(std::move(column.error()));
    keys.columns.push_back(std::move(*column));
    accumulator->clear();
    if (seen) seen->clear();
  }
  return {};
}

std::size_t CallStates::bytes() const {
  std::size_t total = 0;
  for (const Call& call : calls_)
    total += call.accumulator->bytes() + (call.seen ? call.seen->bytes() : 0);
  return total;
}

}  // namespace revenant::engine
