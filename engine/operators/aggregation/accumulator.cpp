#include "engine/operators/aggregation/accumulator.h"

#include "engine/operators/aggregation/aggregate_states.h"

namespace revenant::engine {
namespace {

/// Keeps a `State` for each group.
template <class State>
class PerGroup final : public Accumulator {
 public:
  PerGroup(const model::AggregateCall& call, model::Type result)
      : function_(call.function), result_(result), state_type_(call.state_type()) {}

  void resize(std::size_t groups) override { states_.resize(groups); }

  void clear() override {
    states_.clear();
    text_bytes_ = 0;
  }

  [[nodiscard]] std::size_t bytes() const override {
    return states_.size() * State::kBytes + text_bytes_;
  }

  void add(const model::Column* values, std::size_t first,
           std::span<const GroupIndex> groups) override {
    if constexpr (std::is_same_v<State, aggregate_states::Count>) {
      if (values == nullptr) {
        for (const GroupIndex group : groups) ++states_[group].count;
        return;
      }
    }
    update(*values, first, groups,
           [&](State& state, std::size_t row) { state.add(function_, *values, row); });
  }

  void merge(const model::Column& states, std::size_t first,
             std::span<const GroupIndex> groups) override {
    update(states, first, groups,
           [&](State& state, std::size_t row) { state.merge(function_, states, row); });
  }

  [[nodiscard]] Fallible<model::Column> results() const override {
    model::Column out(result_);
    out.reserve(states_.size());
    for (const State& state : states_) {
      if (const std::string_view error = state.write(function_, out); !error.empty())
        return query_failure(error);
    }
    return out;
  }

  [[nodiscard]] model::Column states() const override {
    model::Column out(state_type_);
    out.reserve(states_.size());
    for (const State& state : states_) state.save(out);
    return out;
  }

 private:
  template <class Change>
  void update(const model::Column& input, std::size_t first, std::span<const GroupIndex> groups,
              const Change& change) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (input.is_null(first + i)) continue;
      State& state = states_[groups[i]];
      if constexpr (std::is_same_v<State, aggregate_states::Extreme<std::string>>) {
        text_bytes_ -= state.best ? state.best->size() : 0;
        change(state, first + i);
        text_bytes_ += state.best->size();
      } else {
        change(state, first + i);
      }
    }
  }

  model::AggregateCall::Function function_;
  model::Type result_;
  model::Type state_type_;
  std::vector<State> states_;
  std::size_t text_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Accumulator> Accumulator::make(const model::AggregateCall& call) {
  using namespace aggregate_states;
  using model::Type;
  const Type argument = call.argument_type;
  if (call.function == Function::count)
    return std::make_unique<PerGroup<Count>>(call, Type::bigint);
  if (call.function == Function::min || call.function == Function::max) {
    if (argument == Type::text)
      return std::make_unique<PerGroup<Extreme<std::string>>>(call, argument);
    if (argument == Type::float8)
      return std::make_unique<PerGroup<Extreme<double>>>(call, argument);
    return std::make_unique<PerGroup<Extreme<std::int64_t>>>(call, argument);
  }
  if (argument == Type::float8) return std::make_unique<PerGroup<RealSum>>(call, argument);
  return std::make_unique<PerGroup<IntegerSum>>(
      call, call.function == Function::avg ? Type::float8 : argument);
}

}  // namespace revenant::engine
