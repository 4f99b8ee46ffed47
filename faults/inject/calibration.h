#pragma once

#include <cstdint>
#include <vector>

#include "properties/core/outcome.h"

namespace revenant::faults {

/// How long fault-free runs take and which calls they make. Fault rates are set against it, so
/// that a run gets a few faults whatever its size.
class Calibration {
 public:
  /// Counts a run that was recorded in full, and whose job took `duration`. Faults could
  /// have struck at its first `open_points`.
  void add(const sim::History& history, sim::Duration duration, std::size_t open_points);

  /// The mean number of calls of `operation` in a run, and at least 1.
  [[nodiscard]] std::uint64_t calls_of(const sim::Operation& operation) const;

  /// The calls of `operation` that every run made while faults could strike.
  [[nodiscard]] std::uint64_t certain_calls_of(const sim::Operation& operation) const;

  [[nodiscard]] const std::vector<const sim::Operation*>& operations() const { return operations_; }
  [[nodiscard]] sim::Duration longest_run() const { return longest_run_; }

 private:
  std::uint64_t runs_ = 0;
  sim::Duration longest_run_{};
  std::vector<const sim::Operation*> operations_;
  std::vector<std::uint64_t> calls_;
  std::vector<std::uint64_t> certain_calls_;
};

}  // namespace revenant::faults
