#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "model/protocol/ids.h"
#include "model/table/layout.h"

/// What nodes announce about their caches, and the resource manager about its clusters. These
/// belong to no one job.
namespace revenant::model {

/// The folder of a node's disk that holds its cache.
inline constexpr std::string_view kCacheFolder = "cache";

[[nodiscard]] constexpr bool is_cache_file(std::string_view path) {
  return path.starts_with(kCacheFolder) && path.substr(kCacheFolder.size()).starts_with('/');
}

struct PartitionKey {
  std::string relation;
  RelationVersion version{};
  Bucket partition{};

  friend auto operator<=>(const PartitionKey&, const PartitionKey&) = default;
};

struct PartitionKeyHash {
  [[nodiscard]] std::size_t operator()(const PartitionKey& key) const noexcept;
};

/// `partition 3 of "orders" v2`
[[nodiscard]] std::string to_string(const PartitionKey& key);

/// Numbers the memberships of all clusters in one rising sequence, from 1.
enum class Epoch : std::uint32_t {};

enum class CacheStep : std::uint8_t {
  started,    ///< It is empty, and may hold `bytes`.
  resized,    ///< To `bytes`.
  followed,   ///< Ownership goes by `epoch` from now on.
  restored,   ///< An entry from before the restart is sound.
  discarded,  ///< An entry is unsound, or its load was given up.
  evicted,
  awaited,   ///< A reader waits for another's load.
  hit,       ///< This and the next three begin an access. The first three pin its entry.
  shared,    ///< A hit on the load that it has waited for.
  missed,    ///< There is room for it, and its load begins.
  streamed,  ///< It is read past the cache.
  fetched,   ///< `bytes` have come from S3.
  loaded,
  served,    ///< The scan gets `bytes` bytes with this `checksum`.
  released,  ///< One pin less.
};

inline constexpr std::array<std::string_view, 15> kCacheStepNames{
    "start", "resize", "follow", "restore", "discard", "evict", "await",  "hit",
    "share", "miss",   "stream", "fetch",   "load",    "serve", "release"};

[[nodiscard]] constexpr bool is_access(CacheStep step) {
  return step >= CacheStep::hit && step <= CacheStep::streamed;
}

struct CacheFact {
  CacheStep step = CacheStep::started;
  AttemptId attempt{};  ///< The reader at whose request it happened; job 0 if there is none.
  PartitionKey key{};
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
  Epoch epoch{};
  /// Of an access: the partition of another relation, whose owner the reader's lifespan was meant
  /// for.
  std::optional<PartitionKey> anchor{};
};

struct MembersChanged {
  Epoch epoch{};
  std::vector<std::string> nodes;
  std::string what;  ///< "node-2 joins"
};

/// The job is handed to a coordinator, with the membership of that time.
struct JobSubmitted {
  JobId job{};
  Epoch epoch{};
};

/// A hash of the fact, for the run's digest.
[[nodiscard]] std::uint64_t fingerprint(const CacheFact& fact);

}  // namespace revenant::model
