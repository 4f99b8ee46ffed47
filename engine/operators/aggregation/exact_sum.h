#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "model/data/value.h"

namespace revenant::engine {

/// A sum of doubles without rounding, so that their order does not matter. It is kept as terms that
/// do not overlap, after Shewchuk, in a type whose range no such sum can leave.
class ExactSum {
 public:
  void add(long double term) {
    const long double lost = add_to(high_, term);
    if (lost == 0) return;
    if (const long double still_lost = add_to(low_, lost); still_lost != 0)
      absorb(rest_, still_lost);
  }

  /// Calls `visit` for numbers that add up to the sum.
  template <class Visit>
  void for_each_term(const Visit& visit) const {
    visit(high_);
    visit(low_);
    for (const long double term : rest_) visit(term);
  }

  [[nodiscard]] bool is_finite() const { return std::isfinite(high_); }

  [[nodiscard]] model::Quad total() const {
    if (rest_.empty() || !is_finite())
      return static_cast<model::Quad>(high_) + static_cast<model::Quad>(low_);
    std::vector<long double> terms = rest_;
    absorb(terms, low_);
    absorb(terms, high_);
    model::Quad sum = 0;
    for (const long double term : terms) sum += static_cast<model::Quad>(term);
    return sum;
  }

 private:
  /// Returns what rounding lost.
  static long double add_to(long double& sum, long double term) {
    const long double before = std::exchange(sum, sum + term);
    if (!std::isfinite(sum)) return 0;
    return std::abs(before) >= std::abs(term) ? (before - sum) + term : (term - sum) + before;
  }

  /// `terms` ascend in size.
  static void absorb(std::vector<long double>& terms, long double carry) {
    for (long double& term : terms) term = add_to(carry, term);
    std::erase(terms, 0);
    terms.push_back(carry);
  }

  long double high_ = 0;
  long double low_ = 0;
  std::vector<long double> rest_;  ///< Empty unless sizes differ by more than the two above span.
};

}  // namespace revenant::engine
