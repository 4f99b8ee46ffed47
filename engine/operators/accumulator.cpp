#include "engine/operators/accumulator.h"

#include <limits>
#include <optional>

namespace revenant::engine {
namespace {

/// Keeps a `State` for each group. A state has `add(function, values, row)` and `write(function,
/// out)`, which returns an error or nothing.
template <class State>
class PerGroup final : public Accumulator {
 public:
  PerGroup(AggregateFunction function, model::Type result) : function_(function), result_(result) {}

  void resize(std::size_t groups) override { states_.resize(groups); }

  void add(const model::Column& values, std::span<const GroupIndex> groups) override {
    for (std::size_t row = 0; row < groups.size(); ++row) {
      if (!values.is_null(row)) states_[groups[row]].add(function_, values, row);
    }
  }

  [[nodiscard]] Fallible<model::Column> results() const override {
    model::Column out(result_);
    for (const State& state : states_) {
      if (const std::string_view error = state.write(function_, out); !error.empty())
        return query_failure(error);
    }
    return out;
  }

 private:
  AggregateFunction function_;
  model::Type result_;
  std::vector<State> states_;
};

struct Count {
  std::int64_t count = 0;

  void add(AggregateFunction /*function*/, const model::Column& /*values*/, std::size_t /*row*/) {
    ++count;
  }
  std::string_view write(AggregateFunction /*function*/, model::Column& out) const {
    out.add_integer(count);
    return {};
  }
};

/// Wide enough that only the final sum can overflow, whatever the order of the rows.
struct IntegerSum {
  __int128_t sum = 0;
  std::int64_t count = 0;

  void add(AggregateFunction /*function*/, const model::Column& values, std::size_t row) {
    sum += values.integer(row);
    ++count;
  }
  std::string_view write(AggregateFunction function, model::Column& out) const {
    if (count == 0) {
      out.add_null();
    } else if (function == AggregateFunction::avg) {
      out.add_real(static_cast<double>(sum) / static_cast<double>(count));
    } else if (sum == static_cast<std::int64_t>(sum)) {
      out.add_integer(static_cast<std::int64_t>(sum));
    } else {
      return model::kBigintOutOfRange;
    }
    return {};
  }
};

/// Neumaier's compensated sum, in a type whose range no sum of doubles can leave.
struct RealSum {
  long double sum = 0;
  long double lost = 0;
  std::int64_t count = 0;

  void add(AggregateFunction /*function*/, const model::Column& values, std::size_t row) {
    const long double term = values.real(row);
    const long double next = sum + term;
    if (std::isfinite(next))
      lost += std::abs(sum) >= std::abs(term) ? (sum - next) + term : (term - next) + sum;
    sum = next;
    ++count;
  }
  std::string_view write(AggregateFunction function, model::Column& out) const {
    const long double total =
        (sum + lost) / (function == AggregateFunction::avg && count > 0 ? count : 1);
    if (std::isfinite(total) && std::abs(total) > std::numeric_limits<double>::max())
      return model::kDoubleOverflow;
    count == 0 ? out.add_null() : out.add_real(model::canonical(static_cast<double>(total)));
    return {};
  }
};

template <class Cell>
struct Extreme {
  std::optional<Cell> best;

  void add(AggregateFunction function, const model::Column& values, std::size_t row) {
    const bool wants_least = function == AggregateFunction::min;
    if constexpr (std::is_same_v<Cell, std::string>) {
      if (!best || (values.text(row) < *best) == wants_least) best = values.text(row);
    } else if constexpr (std::is_same_v<Cell, double>) {
      if (!best || (model::compare(values.real(row), *best) < 0) == wants_least)
        best = values.real(row);
    } else {
      if (!best || (values.integer(row) < *best) == wants_least) best = values.integer(row);
    }
  }
  std::string_view write(AggregateFunction /*function*/, model::Column& out) const {
    best ? out.add(*best) : out.add_null();
    return {};
  }
};

}  // namespace

std::unique_ptr<Accumulator> Accumulator::make(AggregateFunction function, model::Type argument) {
  using model::Type;
  if (function == AggregateFunction::count)
    return std::make_unique<PerGroup<Count>>(function, Type::bigint);
  if (function == AggregateFunction::min || function == AggregateFunction::max) {
    if (argument == Type::text)
      return std::make_unique<PerGroup<Extreme<std::string>>>(function, argument);
    if (argument == Type::float8)
      return std::make_unique<PerGroup<Extreme<double>>>(function, argument);
    return std::make_unique<PerGroup<Extreme<std::int64_t>>>(function, argument);
  }
  if (argument == Type::float8) return std::make_unique<PerGroup<RealSum>>(function, argument);
  return std::make_unique<PerGroup<IntegerSum>>(
      function, function == AggregateFunction::avg ? Type::float8 : argument);
}

}  // namespace revenant::engine
