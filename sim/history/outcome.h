#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/history/history.h"

namespace revenant::sim {

/// A property that a run broke.
struct Violation {
  std::string property;
  std::string message;
  EventId event{};              ///< Where it first showed; zero for the run as a whole.
  Stamp subject = Stamp::none;  ///< Whose work it concerns, if anyone's.
  bool is_permanent = true;     ///< Whether the damage is still there when the run ends.
  bool is_silent = false;       ///< Whether all that was reported was success.
};

/// Spans of simulated time of one kind, summed.
struct Measure {
  std::uint64_t count = 0;
  Duration total{};
  Duration longest{};

  void add(Duration span) { add(Measure{1, span, span}); }
  void add(const Measure& other) {
    count += other.count;
    total += other.total;
    longest = std::max(longest, other.longest);
  }
};

/// Simulated CPU time, by piece of work.
struct CpuUse {
  Measure useful;  ///< Pieces whose result was kept.
  Measure wasted;  ///< Pieces that were done again, or done twice.
  Duration total{};

  void add(const CpuUse& other) {
    useful.add(other.useful);
    wasted.add(other.wasted);
    total += other.total;
  }
};

/// A file that a run offers its user, such as an output table.
struct Artifact {
  std::string file_name;
  std::string content;
  std::string error{};  ///< Why there is no content.
};

/// Everything that a run yields.
struct Outcome {
  History history;
  Duration simulated_time{};
  std::uint32_t jobs_succeeded = 0;
  std::uint32_t jobs_failed = 0;
  std::vector<std::string> failures;     ///< Why, in words that many runs share.
  std::vector<Violation> violations;     ///< At most one for each property.
  std::vector<std::string_view> probes;  ///< Those hit.
  CpuUse cpu;
  std::uint64_t peak_memory = 0;    ///< Simulated bytes, on one host.
  std::vector<Artifact> artifacts;  ///< Empty unless the recording is full.
};

}  // namespace revenant::sim
