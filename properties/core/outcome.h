#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "properties/core/page_details.h"
#include "sim/history/history.h"

namespace revenant::properties {

/// A property that a run broke.
struct Violation {
  std::string property;
  std::string message;
  sim::EventId event{};                   ///< Where it first showed; zero for the run as a whole.
  sim::Stamp subject = sim::Stamp::none;  ///< Whose work it concerns, if anyone's.
  bool is_permanent = true;               ///< Whether the damage is still there when the run ends.
  bool is_silent = false;                 ///< Whether all that was reported was success.
  std::string promise{};                  ///< The sentence of its property, if that has one.
  /// If so, `event` is only where the damage began, which had until the end to be mended.
  bool shows_at_end = false;
};

/// Spans of simulated time of one kind, summed.
struct Measure {
  std::uint64_t count = 0;
  sim::Duration total{};
  sim::Duration longest{};

  void add(sim::Duration span) { add(Measure{1, span, span}); }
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
  sim::Duration total{};

  void add(const CpuUse& other) {
    useful.add(other.useful);
    wasted.add(other.wasted);
    total += other.total;
  }
};

/// What the nodes' caches did.
struct CacheUse {
  std::uint64_t accesses = 0;
  std::uint64_t hits = 0;
  std::uint64_t streamed = 0;  ///< Misses that were read past the cache.
  std::uint64_t evictions = 0;
  std::uint64_t bytes_from_s3 = 0;
  std::uint64_t s3_reads = 0;      ///< That brought those bytes; tries that failed are not counted.
  sim::Duration waiting{};         ///< Of readers, for their own load or another's.
  std::uint64_t largest_size = 0;  ///< Of one node's cache.
  std::uint64_t caches = 0;
  std::uint64_t last_sizes = 0;  ///< Summed over those.

  [[nodiscard]] double hit_ratio() const {
    return accesses == 0 ? 0 : static_cast<double>(hits) / static_cast<double>(accesses);
  }
  [[nodiscard]] std::uint64_t mean_last_size() const {
    return last_sizes / std::max<std::uint64_t>(1, caches);
  }
  [[nodiscard]] double dollars() const { return sim::StoreUsage{.s3_reads = s3_reads}.dollars(); }

  void add(const CacheUse& other) {
    accesses += other.accesses;
    hits += other.hits;
    streamed += other.streamed;
    evictions += other.evictions;
    bytes_from_s3 += other.bytes_from_s3;
    s3_reads += other.s3_reads;
    waiting += other.waiting;
    caches += other.caches;
    last_sizes += other.last_sizes;
    largest_size = std::max(largest_size, other.largest_size);
  }
};

/// A file that a run offers its user, such as an output table.
struct Artifact {
  std::string file_name;
  std::string content;
  std::string error{};         ///< Why there is no content.
  bool is_whole = true;        ///< Not if a job that it stands for has failed.
  std::uint64_t formulas = 0;  ///< Texts in it that were kept from being formulas.
};

/// How one of a scenario's jobs ended.
struct JobEnd {
  std::size_t position = 0;  ///< Among the scenario's statements, from 0.
  bool succeeded = false;
  bool failed_as_expected = false;
  std::string failure{};   ///< In words that many runs share.
  std::uint64_t rows = 0;  ///< These two are what it committed.
  std::uint64_t files = 0;
};

/// How one operation of a program ended.
struct OperationEnd {
  std::string step;
  std::string failure{};  ///< In words that many runs share; empty if it committed.
};

/// Everything that a run yields.
struct Outcome {
  sim::History history;
  sim::Duration simulated_time{};
  sim::Duration played_for{};  ///< Until the workload's main program ended; zero if it never did.
  std::uint32_t jobs_succeeded = 0;
  std::uint32_t jobs_failed = 0;
  std::vector<std::string> failures;          ///< Why, in words that many runs share.
  std::vector<Violation> violations;          ///< At most one for each property.
  std::vector<std::string_view> probes;       ///< Those hit.
  std::set<std::string, std::less<>> tested;  ///< The properties that this run could have broken.
  std::vector<JobEnd> job_ends;
  std::uint64_t node_changes = 0;  ///< The scenario's first so many were made.
  CpuUse cpu;
  CacheUse cache;
  std::uint64_t peak_memory = 0;    ///< Simulated bytes, on one host.
  std::vector<Artifact> artifacts;  ///< Empty unless the recording is full.
  PageDetails page_details;

  /// The rest is of a program that reads its own table.
  std::vector<OperationEnd> operation_ends;
  std::map<sim::EventId, std::string> state_notes;  ///< What readers get from that change on.
  std::set<std::string> known_findings;             ///< Those that it showed, and set aside.
  bool tells_only_noted_changes = false;  ///< Its other changes to the store would drown the story.
};

}  // namespace revenant::properties
