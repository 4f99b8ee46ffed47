#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace revenant::reports {

inline constexpr double kConfidence = 0.95;

/// A figure from independent runs, with its confidence interval. An end is absent if the runs are
/// too few to give one.
struct Estimate {
  double value = 0;
  std::optional<double> low{};
  std::optional<double> high{};
  std::uint64_t runs = 0;

  /// Whether all of its interval is below all of `other`'s.
  [[nodiscard]] bool is_below(const Estimate& other) const {
    return high && other.low && *high < *other.low;
  }
};

/// Each needs at least one value.

/// The share of ones among zeros and ones, with Clopper and Pearson's exact interval.
[[nodiscard]] Estimate estimate_rate(const std::vector<double>& values,
                                     double confidence = kConfidence);

/// Of values that cannot be negative, with Student's interval.
[[nodiscard]] Estimate estimate_mean(const std::vector<double>& values);

/// The least value that `share` of them do not exceed, between two of them as its interval. That
/// holds for any distribution.
[[nodiscard]] Estimate estimate_quantile(std::vector<double> values, double share);

}  // namespace revenant::reports
