#pragma once

#include <cstdint>

#include "sim/kernel/ids.h"

namespace revenant::sim {

enum class StoreKind : std::uint8_t { s3, hdfs };

/// Where a store is, and which requests it understands.
struct StoreAddress {
  StoreKind kind = StoreKind::s3;
  HostId host{};
};

}  // namespace revenant::sim
