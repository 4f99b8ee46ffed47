#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/kernel/ids.h"

namespace revenant::sim {

enum class StoreKind : std::uint8_t {
  s3,
  hdfs,
  s3_eventual,  ///< S3 before December 2020: changes can lag, and no write is conditional.
  posix,        ///< A shared filesystem, on which a rename replaces.
  local_disk,   ///< The same semantics, on one host.
};

/// Of the kinds that can hold tables.
inline constexpr std::array<std::string_view, 4> kStoreNames{"s3", "hdfs", "s3-eventual", "posix"};

/// Whether `kind` understands the requests of S3.
[[nodiscard]] constexpr bool is_s3(StoreKind kind) {
  return kind == StoreKind::s3 || kind == StoreKind::s3_eventual;
}

/// Where a store is, and which requests it understands.
struct StoreAddress {
  StoreKind kind = StoreKind::s3;
  HostId host{};
};

}  // namespace revenant::sim
