#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "model/data/column.h"
#include "model/sql/logical_plan.h"
#include "sim/kernel/check.h"

/// What each aggregate function keeps for one group. A state can `add` a value, `save` itself,
/// `merge` one that was saved, and `write` its result or return an error.
namespace revenant::engine::aggregate_states {

using Function = model::AggregateCall::Function;

/// Sums are wider than any type of column, so they travel as their bytes in a text column.
template <class... Parts>
void pack(model::Column& out, const Parts&... parts) {
  std::array<char, (sizeof(Parts) + ...)> bytes{};
  char* next = bytes.data();
  ((std::memcpy(next, &parts, sizeof parts), next += sizeof parts), ...);
  out.add_text({bytes.data(), bytes.size()});
}

template <class... Parts>
void unpack(std::string_view bytes, Parts&... parts) {
  sim::check(bytes.size() == (sizeof(Parts) + ...), "a saved sum has its size");
  ((std::memcpy(&parts, bytes.data(), sizeof parts), bytes.remove_prefix(sizeof parts)), ...);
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
    IntegerSum other;
    unpack(saved.text(row), other.sum, other.count);
    sum += other.sum;
    count += other.count;
  }
  void save(model::Column& out) const { pack(out, sum, count); }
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

/// Neumaier's compensated sum, in a type whose range no sum of doubles can leave.
struct RealSum {
  static constexpr std::size_t kBytes = 48;
  long double sum = 0;
  long double lost = 0;
  std::int64_t count = 0;

  void add_term(long double term) {
    const long double next = sum + term;
    if (std::isfinite(next))
      lost += std::abs(sum) >= std::abs(term) ? (sum - next) + term : (term - next) + sum;
    sum = next;
  }
  void add(Function /*function*/, const model::Column& values, std::size_t row) {
    add_term(values.real(row));
    ++count;
  }
  void merge(Function /*function*/, const model::Column& saved, std::size_t row) {
    model::Quad other_sum = 0;
    model::Quad other_lost = 0;
    std::int64_t other_count = 0;
    unpack(saved.text(row), other_sum, other_lost, other_count);
    add_term(static_cast<long double>(other_sum));
    add_term(static_cast<long double>(other_lost));
    count += other_count;
  }
  // A long double has padding, and a NaN more than one pattern; neither may reach a digest.
  void save(model::Column& out) const {
    pack(out,
         static_cast<model::Quad>(std::isnan(sum) ? std::numeric_limits<long double>::quiet_NaN()
                                                  : sum),
         static_cast<model::Quad>(lost), count);
  }
  std::string_view write(Function function, model::Column& out) const {
    model::Quad total = static_cast<model::Quad>(sum) + static_cast<model::Quad>(lost);
    if (function == Function::avg && count > 0) total /= static_cast<model::Quad>(count);
    const auto result = static_cast<double>(total);
    if (std::isinf(result) && std::isfinite(sum)) return model::kDoubleOverflow;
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
