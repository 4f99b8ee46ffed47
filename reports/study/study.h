#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "reports/results/report.h"
#include "reports/study/estimate.h"
#include "reports/study/run_sample.h"

namespace revenant::reports {

struct Metric {
  enum class Unit : std::uint8_t { share, seconds, bytes, dollars, count };

  std::string_view key;  ///< In JSON, CSV and the names of plots.
  std::string_view title;
  Quantity quantity;
  Unit unit;
  double quantile = 0;  ///< Zero for a rate or a mean.

  [[nodiscard]] bool is_better_high() const {
    return quantity == Quantity::success || quantity == Quantity::hit_ratio;
  }

  /// To three digits, with its unit.
  [[nodiscard]] std::string text_of(double value) const;
};

[[nodiscard]] std::span<const Metric> study_metrics();

using Estimates = std::map<std::string, Estimate, std::less<>>;  ///< By the metrics' keys.

/// Of each metric that some of `samples` have.
[[nodiscard]] Estimates estimates_from(const std::vector<RunSample>& samples);

struct StudyPoint {
  std::vector<std::string> levels;  ///< One for each of the study's keys.
  Report report{};
  Estimates estimates{};
  std::string replay{};  ///< The command that replays one of its runs, but for `--seed`.
  std::optional<Estimates> baseline{};

  /// Whether `metric` counts violations that no run here could have shown.
  [[nodiscard]] bool leaves_untested(const Metric& metric) const;

  /// "better" or "worse" if the intervals here and in the baseline are apart. Else "same",
  /// or "unsure" if the values differ toward an end that is absent.
  /// Empty if one of the two lacks the metric.
  [[nodiscard]] std::string_view change_in(const Metric& metric) const;
};

struct Study {
  std::string title;
  std::string build;
  std::uint64_t first_seed = 1;
  std::uint64_t seeds = 0;
  std::vector<std::string> assignments{};  ///< Those that all points share.
  std::vector<std::string> keys{};
  std::vector<const Metric*> shown{};  ///< In the table and the plots.
  std::vector<StudyPoint> points{};
  std::optional<std::string> baseline_build{};
  std::vector<std::string> notes{};
  bool interrupted = false;
  bool files_unwritten = false;

  /// Those of `shown` that some point has, or has left untested if `with_untested`.
  [[nodiscard]] std::vector<const Metric*> measured(bool with_untested = false) const;

  /// "cache.size=4kB, store=s3", from the key at `first_key` on.
  [[nodiscard]] std::string label_of(const StudyPoint& point, std::size_t first_key = 0) const;

  /// Why the study is inconclusive, if it is: a point could test nothing whatever its seeds, or
  /// none has tested anything. That jobs fail or faults are rare at some points is what a study
  /// measures.
  [[nodiscard]] std::optional<Gap> inconclusive() const;

  /// A violation is a result here, as in the matrix.
  [[nodiscard]] ExitStatus exit_status() const;
};

}  // namespace revenant::reports
