#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "sim/kernel/hash.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

/// A named stream. Its nth draw is a hash of (seed, stream name, scope, n), so no draw moves when
/// another stream gains or loses one. Integer arithmetic only.
///
/// Take one draw per statement: compilers evaluate arguments in different orders.
class Random {
 public:
  constexpr Random(Seed seed, std::string_view stream, std::uint64_t scope = 0)
      : Random(seed, hash_name(stream), scope) {}

  /// The same, for a hot path that has hashed the stream's name beforehand.
  constexpr Random(Seed seed, std::uint64_t stream, std::uint64_t scope)
      : key_(mix(mix(raw(seed), stream), scope)) {}

  /// An independent stream for `scope`.
  [[nodiscard]] constexpr Random within(std::uint64_t scope) const {
    return Random(mix(key_, ~scope));
  }

  [[gnu::always_inline]] constexpr std::uint64_t next() { return mix(mix(key_, count_++), key_); }

  /// Uniform in [0, bound); zero if `bound` is.
  constexpr std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64U);
  }

  /// Uniform in [low, high].
  constexpr std::int64_t between(std::int64_t low, std::int64_t high) {
    const auto span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    const std::uint64_t offset = span == 0 ? next() : below(span);
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
  }

  /// In [low, high], with each doubling about as likely as any other. Needs 0 < low <= high.
  constexpr std::int64_t spread(std::int64_t low, std::int64_t high) {
    const auto doublings = std::bit_width(static_cast<std::uint64_t>(high / low));
    const std::int64_t from = low << below(static_cast<std::uint64_t>(doublings));
    return between(from, from > high / 2 ? high : 2 * from - 1);
  }

  constexpr bool percent(std::uint64_t chance) { return below(100) < chance; }

  /// One of `options`, which must not be empty.
  template <class Range>
  constexpr auto pick(const Range& options) {
    return options[below(options.size())];
  }

 private:
  constexpr explicit Random(std::uint64_t key) : key_(key) {}

  std::uint64_t key_;
  std::uint64_t count_ = 0;
};

}  // namespace revenant::sim
