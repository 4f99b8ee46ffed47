#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "sim/kernel/ids.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

enum class StoreKind : std::uint8_t {
  s3,
  hdfs,
  s3_eventual,  ///< S3 before December 2020: changes can lag, and no write is conditional.
  posix,        ///< A shared filesystem, on which a rename replaces.
  local_disk,   ///< The same semantics, on one host.
};

/// What a kind of store can do. Other code asks for these, and not for the kind.
struct StoreCapabilities {
  bool speaks_s3 = false;  ///< Objects, uploads and batch deletes. The others are filesystems.
  bool has_conditional_writes = false;
  bool is_eventually_consistent = false;
  bool rename_replaces = false;
  bool has_standby_reads = false;  ///< A client sees others' changes only after `hdfs::CatchUp`.
  bool is_local = false;           ///< Only its own host can reach it.
  Duration call_timeout{};         ///< Of its client, if that is the same for every request.
};

/// These two are in the order of `StoreKind`. A scenario cannot name the local disk.
inline constexpr std::array<std::string_view, 4> kStoreNames{"s3", "hdfs", "s3-eventual", "posix"};
inline constexpr auto kStoreCapabilities = std::to_array<StoreCapabilities>({
    {.speaks_s3 = true, .has_conditional_writes = true},
    // The time-out is `ipc.client.rpc-timeout.ms`.
    {.has_standby_reads = true, .call_timeout = std::chrono::seconds(120)},
    {.speaks_s3 = true, .is_eventually_consistent = true},
    {.rename_replaces = true},
    {.rename_replaces = true, .is_local = true},
});

[[nodiscard]] constexpr const StoreCapabilities& capabilities(StoreKind kind) {
  return kStoreCapabilities[raw(kind)];
}

[[nodiscard]] constexpr StoreKind store_named(std::string_view name) {
  return static_cast<StoreKind>(std::ranges::find(kStoreNames, name) - kStoreNames.begin());
}

[[nodiscard]] constexpr bool is_s3(StoreKind kind) { return capabilities(kind).speaks_s3; }

/// Where a store is, and which requests it understands.
struct StoreAddress {
  StoreKind kind = StoreKind::s3;
  HostId host{};
};

}  // namespace revenant::sim
