#include "reports/study/estimate.h"

#include <algorithm>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace revenant::reports {
namespace {

// Boost would compute in long double, which takes much longer to compile.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Binomial = boost::math::binomial_distribution<double, InDoubles>;

constexpr double kTail = (1 - kConfidence) / 2;

}  // namespace

Estimate estimate_rate(const std::vector<double>& values, double confidence) {
  const auto runs = static_cast<double>(values.size());
  const double ones = std::accumulate(values.begin(), values.end(), 0.0);
  const double tail = (1 - confidence) / 2;
  return {ones / runs, Binomial::find_lower_bound_on_p(runs, ones, tail),
          Binomial::find_upper_bound_on_p(runs, ones, tail), values.size()};
}

Estimate estimate_mean(const std::vector<double>& values) {
  const auto runs = static_cast<double>(values.size());
  // Summing differences keeps the mean of equal values exact.
  double shift = 0;
  for (const double value : values) shift += value - values.front();
  const double mean = values.front() + shift / runs;
  if (values.size() == 1) return {.value = mean, .runs = 1};
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double margin =
      quantile(boost::math::students_t_distribution<double, InDoubles>(runs - 1), 1 - kTail) *
      std::sqrt(squares / (runs - 1) / runs);
  return {mean, std::max(0.0, mean - margin), mean + margin, values.size()};
}

// The number of values below the true quantile is binomial.
Estimate estimate_quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  const auto runs = static_cast<double>(values.size());
  const Binomial below(runs, share);
  Estimate estimate{
      .value = values.at(static_cast<std::size_t>(std::ceil(share * runs - 1e-9)) - 1),
      .runs = values.size()};
  double fewer = 0;
  for (std::size_t i = 0; i < values.size() && !estimate.high; ++i) {
    fewer += pdf(below, static_cast<double>(i));
    if (fewer <= kTail) estimate.low = values[i];
    if (fewer >= 1 - kTail) estimate.high = values[i];
  }
  return estimate;
}

}  // namespace revenant::reports
