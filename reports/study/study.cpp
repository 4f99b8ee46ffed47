#include "reports/study/study.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reports/text/terminal_text.h"

namespace revenant::reports {
namespace {

std::string three_digits(double value) {
  if (value == 0) return "0";
  if (value >= 99.95) return with_commas(static_cast<std::uint64_t>(std::llround(value)));
  std::string text =
      fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(value))));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::string Metric::text_of(double value) const {
  switch (unit) {
    case Unit::share: return three_digits(100 * value) + '%';
    case Unit::seconds: return three_digits(value) + " s";
    case Unit::dollars: return '$' + three_digits(value);
    case Unit::count: return three_digits(value);
    case Unit::bytes: break;
  }
  if (value < 1e3) return three_digits(value) + " B";
  return value < 1e6 ? three_digits(value / 1e3) + " kB" : three_digits(value / 1e6) + " MB";
}

std::span<const Metric> study_metrics() {
  using enum Metric::Unit;
  static constexpr auto kMetrics = std::to_array<Metric>(
      {{"success_rate", "success", Quantity::success, share},
       {"silent_corruption_rate", "silent corruption", Quantity::silent_corruption, share},
       {"violation_rate", "any violation", Quantity::violation, share},
       {"latency_p50_seconds", "latency p50", Quantity::latency, seconds, 0.5},
       {"latency_p95_seconds", "latency p95", Quantity::latency, seconds, 0.95},
       {"latency_p99_seconds", "latency p99", Quantity::latency, seconds, 0.99},
       {"commit_p50_seconds", "commit time p50", Quantity::commit_time, seconds, 0.5},
       {"wasted_cpu_seconds", "wasted CPU", Quantity::wasted_cpu, seconds},
       {"peak_memory_bytes", "peak memory", Quantity::peak_memory, bytes},
       {"requests", "requests", Quantity::requests, count},
       {"dollars", "cost", Quantity::dollars, dollars},
       {"hit_ratio", "hit ratio", Quantity::hit_ratio, share},
       {"faults", "faults", Quantity::faults, count}});
  return kMetrics;
}

Estimates estimates_from(const std::vector<RunSample>& samples) {
  Estimates estimates;
  for (const Metric& metric : study_metrics()) {
    std::vector<double> values;
    for (const RunSample& sample : samples) {
      if (const auto value = sample[metric.quantity]) values.push_back(*value);
    }
    if (values.empty()) continue;
    Estimate& estimate = estimates[std::string(metric.key)];
    if (metric.quantile > 0)
      estimate = estimate_quantile(std::move(values), metric.quantile);
    else
      estimate =
          metric.quantity <= Quantity::violation ? estimate_rate(values) : estimate_mean(values);
    if (metric.unit == Metric::Unit::share && estimate.high > 1) estimate.high = 1;
  }
  return estimates;
}

bool StudyPoint::leaves_untested(const Metric& metric) const {
  if (metric.quantity != Quantity::silent_corruption && metric.quantity != Quantity::violation)
    return false;
  const std::vector<PropertyVerdict> verdicts = report.verdicts();
  const auto is_untested = [](const PropertyVerdict& each) {
    return each.verdict == Verdict::not_tested;
  };
  // Few faults at a low rate are a measurement too.
  if (const auto gap = report.inconclusive(); gap && gap->kind == Gap::Kind::faults) return false;
  if (metric.quantity == Quantity::violation) return std::ranges::all_of(verdicts, is_untested);
  return std::ranges::any_of(verdicts, [&](const PropertyVerdict& each) {
    return compares_rows(each.property) && is_untested(each);
  });
}

std::string_view StudyPoint::change_in(const Metric& metric) const {
  if (!baseline || !baseline->contains(metric.key) || !estimates.contains(metric.key)) return "";
  const Estimate& before = baseline->find(metric.key)->second;
  const Estimate& now = estimates.find(metric.key)->second;
  if (!before.is_below(now) && !now.is_below(before)) {
    const auto& [lower, upper] =
        before.value < now.value ? std::tie(before, now) : std::tie(now, before);
    return lower.value == upper.value || (lower.high && upper.low) ? "same" : "unsure";
  }
  return before.is_below(now) == metric.is_better_high() ? "better" : "worse";
}

std::vector<const Metric*> Study::measured(bool with_untested) const {
  std::vector<const Metric*> metrics = shown;
  std::erase_if(metrics, [&](const Metric* metric) {
    return std::ranges::none_of(points, [&](const StudyPoint& each) {
      return each.estimates.contains(metric->key) ||
             (with_untested && each.leaves_untested(*metric));
    });
  });
  return metrics;
}

std::string Study::label_of(const StudyPoint& point, std::size_t first_key) const {
  std::vector<std::string> parts;
  for (std::size_t i = first_key; i < keys.size(); ++i)
    parts.push_back(keys[i] + '=' + point.levels[i]);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::optional<Gap> Study::inconclusive() const {
  const bool has_all_gaps = std::ranges::all_of(
      points, [](const StudyPoint& each) { return each.report.inconclusive().has_value(); });
  for (const StudyPoint& point : points) {
    std::optional<Gap> gap = point.report.inconclusive();
    if (!gap || interrupted || (!has_all_gaps && gap->kind != Gap::Kind::scenario)) continue;
    if (!keys.empty()) gap->reason = fmt::format("at {}, {}", label_of(point), gap->reason);
    return gap;
  }
  return std::nullopt;
}

ExitStatus Study::exit_status() const {
  if (inconclusive() || std::ranges::any_of(points, [](const StudyPoint& each) {
        return each.report.summary.broken_runs > 0 || !each.report.stale_faults().empty();
      }))
    return ExitStatus::broken;
  if (interrupted) return ExitStatus::interrupted;
  return files_unwritten ? ExitStatus::bad_input : ExitStatus::as_expected;
}

}  // namespace revenant::reports
