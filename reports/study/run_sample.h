#pragma once

#include <array>
#include <optional>

#include "faults/workload/workload.h"

namespace revenant::reports {

enum class Quantity : std::uint8_t {
  success,  ///< This and the next two are 0 or 1.
  silent_corruption,
  violation,
  latency,
  commit_time,
  wasted_cpu,
  peak_memory,
  requests,
  dollars,
  hit_ratio,
  faults
};

/// What a study keeps of one run. docs/studies.md defines each quantity.
struct RunSample {
  /// A quantity that the run does not have is absent.
  std::array<std::optional<double>, sim::raw(Quantity::faults) + 1> values{};

  /// The first `warm_up` jobs do not count for times and the hit ratio. `judged` are the
  /// properties.
  [[nodiscard]] static RunSample of(const faults::Run& run, std::uint32_t warm_up,
                                    const std::vector<std::string>& judged);

  [[nodiscard]] auto& operator[](Quantity quantity) { return values.at(sim::raw(quantity)); }
  [[nodiscard]] auto operator[](Quantity quantity) const { return values.at(sim::raw(quantity)); }
};

[[nodiscard]] inline bool compares_rows(std::string_view property) {
  return property == "rows" || property == "commits-once";
}

}  // namespace revenant::reports
