#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "engine/operators/aggregation/exact_sum.h"
#include "model/data/column.h"
#include "model/sql/logical_plan.h"
#include "sim/kernel/check.h"

/// What each aggregate function keeps for one group. A state can `add` a value, `save` itself,
/// `merge` one that was saved, and `write` its result or return an error.
namespace revenant::engine::aggregate_states {

using Function = model::AggregateCall::Function;

/// Sums are wider than any type of column, so they travel as their bytes in a text column.
template <class Number>
[[nodiscard]] std::string packed(Number number) {
  std::string bytes(sizeof number, '\0');
  std::memcpy(bytes.data(), &number, sizeof number);
  return bytes;
}

/// Takes a number from the start of `bytes`.
template <class Number>
[[nodiscard]] Number unpack(std::string_view& bytes) {
  Number number{};
  sim::check(bytes.size() >= sizeof number, "a saved sum is whole");
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

struct Count {
  static constexpr std::size_t kBytes = 8;
  std::int64_t count = 0;

  void add(Function /*function*/, const model::Column& /*values*/, std::size_t /*row*/) { ++count; }
  void merge(Function /*function*/, const model::Column& saved, std::size_t row) {
    count += saved.integer(row);
  }
  void save(model::Column& out) const { out.add_integer(count); }
  std::string_view write(Function /*function*/, model::Column& out) const {
    save(out);
    return {};
  }
};

/// Wide enough that only the final sum can overflow, whatever the order of the rows.
struct IntegerSum {
  static constexpr std::size_t kBytes = 32;
  __int128_t sum = 0;
  std::int64_t count = 0;

  void add(Function /*function*/, const model::Column& values, std::size_t row) {
    sum += values.integer(row);
    ++count;
  }
  void merge(Function /*function*/, const model::Column& saved, std::size_t row) {
    std::string_view bytes = saved.text(row);
    count += unpack<std::int64_t>(bytes);
    sum += unpack<__int128_t>(bytes);
  }
  void save(model::Column& out) const { out.add_text(packed(count) + packed(sum)); }
  std::string_view write(Function function, model::Column& out) const {
    if (count == 0) {
      out.add_null();
    } else if (function == Function::avg) {
      out.add_real(
          static_cast<double>(static_cast<model::Quad>(sum) / static_cast<model::Quad>(count)));
    } else if (sum == static_cast<std::int64_t>(sum)) {
      out.add_integer(static_cast<std::int64_t>(sum));
    } else {
      return model::kBigintOutOfRange;
    }
    return {};
  }
};

struct RealSum {
  static constexpr std::size_t kBytes = 80;
  ExactSum sum;
  std::int64_t count = 0;

  void add(Function /*function*/, const model::Column& values, std::size_t row) {
    sum.add(values.real(row));
    ++count;
  }
  void merge(Function /*function*/, const model::Column& saved, std::size_t row) {
    std::string_view bytes = saved.text(row);
    count += unpack<std::int64_t>(bytes);
    while (!bytes.empty()) sum.add(static_cast<long double>(unpack<model::Quad>(bytes)));
  }
  // A long double has padding, and a NaN more than one pattern; neither may reach a digest.
  void save(model::Column& out) const {
    std::string bytes = packed(count);
    sum.for_each_term([&](long double term) {
      bytes += packed(static_cast<model::Quad>(
          std::isnan(term) ? std::numeric_limits<long double>::quiet_NaN() : term));
    });
    out.add_text(bytes);
  }
  std::string_view write(Function function, model::Column& out) const {
    model::Quad total = sum.total();
    if (function == Function::avg && count > 0) total /= static_cast<model::Quad>(count);
    const auto result = static_cast<double>(total);
    if (std::isinf(result) && sum.is_finite()) return model::kDoubleOverflow;
    count == 0 ? out.add_null() : out.add_real(model::canonical(result));
    return {};
  }
};

template <class Cell>
struct Extreme {
  static constexpr std::size_t kBytes = std::is_same_v<Cell, std::string> ? 40 : 16;
  std::optional<Cell> best;

  void add(Function function, const model::Column& values, std::size_t row) {
    const bool wants_least = function == Function::min;
    if constexpr (std::is_same_v<Cell, std::string>) {
      if (!best || (values.text(row) < *best) == wants_least) best = values.text(row);
    } else if constexpr (std::is_same_v<Cell, double>) {
      if (!best || (model::compare(values.real(row), *best) < 0) == wants_least)
        best = values.real(row);
    } else {
      if (!best || (values.integer(row) < *best) == wants_least) best = values.integer(row);
    }
  }
  void merge(Function function, const model::Column& saved, std::size_t row) {
    add(function, saved, row);
  }
  void save(model::Column& out) const { best ? out.add(*best) : out.add_null(); }
  std::string_view write(Function /*function*/, model::Column& out) const {
    save(out);
    return {};
  }
};

}  // namespace revenant::engine::aggregate_states
