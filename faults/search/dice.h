#pragma once

#include <functional>
#include <string_view>

#include "sim/kernel/ids.h"

namespace revenant::faults {

/// Draws from RapidCheck's generators, for code that should not have to include them.
/// Take one draw per statement: compilers evaluate arguments in different orders.
class Dice {
 public:
  /// Runs `generator` as a RapidCheck generator. Its draws depend on `seed` and `stream` alone.
  static void roll(sim::Seed seed, std::string_view stream,
                   const std::function<void(Dice&)>& generator);

  /// Uniform in [0, bound), which must not be empty.
  std::size_t below(std::size_t bound);

  /// Uniform in [low, high].
  std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }

  bool percent(std::size_t chance) { return below(100) < chance; }

  template <class Range>
  auto pick(const Range& options) {
    return options[below(options.size())];
  }

 private:
  Dice() = default;
};

}  // namespace revenant::faults
