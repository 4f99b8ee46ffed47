#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "faults/workload/workload.h"
#include "reports/results/evidence.h"
#include "reports/results/reach.h"

namespace revenant::reports {

/// A property that some runs broke. All but the counts describe the first of them.
struct Finding {
  std::uint64_t runs = 0;
  sim::Seed seed{};
  std::string message;
  Evidence evidence{};
  std::uint64_t permanent_runs = 0;  ///< Those of `runs`: see `properties::Violation`.
  std::uint64_t silent_runs = 0;
};

/// A run that gave no verdict: it failed an assertion, crashed, hung or was not deterministic.
struct RunError {
  sim::Seed seed{};
  std::string kind;
  std::string message;
  Evidence evidence{};
};

/// What a set of runs showed. Merging is associative and commutative, so it does not matter how
/// the runs were shared out, and its size does not grow with their number.
struct Summary {
  using Counts = reports::Counts;
  static constexpr std::size_t kMostRunErrorsKept = 10;

  /// Lists each fault kind and probe with a count of zero, so that the never-hit ones show.
  void list(const faults::Inventory& inventory);

  /// Of the runs that fail alike, the one with the lowest `rank` is kept.
  void add(const faults::Run& run, std::uint64_t rank);
  void add(RunError run_error);
  void merge(const Summary& other);

  /// After a broken program or a limit, further runs would be slow to say the same.
  [[nodiscard]] bool has_fatal_run() const;

  std::uint64_t runs = 0;
  std::uint64_t digest = 0;
  std::uint64_t events = 0;
  sim::Duration simulated_time{};
  std::uint64_t jobs_succeeded = 0;
  std::uint64_t jobs_failed = 0;
  std::uint64_t faults_struck = 0;
  std::uint64_t reruns = 0;
  Counts runs_by_fault;
  Counts runs_by_probe;
  Counts jobs_by_failure;
  Counts runs_by_unimplemented;  ///< See `sim::History::unimplemented`.
  properties::CpuUse cpu;
  std::uint64_t peak_memory = 0;
  std::map<std::string, Finding> findings;  ///< By property.
  std::uint64_t broken_runs = 0;
  std::vector<RunError> run_errors;  ///< The first of each symptom, and then the first repeats.
  std::map<std::string, std::uint64_t>
      runs_missing;        ///< For each planned fault, the runs it missed.
  Counts runs_unreleased;  ///< For each planned fault, the runs in which its `until` never came.
  std::optional<sim::Seed> first_success;
  sim::StoreUsage usage;
  properties::CacheUse cache;
  Reach reach;
};

}  // namespace revenant::reports
