#pragma once

#include <cstddef>
#include <cstdint>

namespace revenant::sim {

/// Asks the processor to fetch `bytes` from `offset` bytes past `start` on. Any address will do.
[[gnu::always_inline]] inline void prefetch_memory(const void* start, std::size_t bytes,
                                                   std::ptrdiff_t offset = 0) {
  constexpr std::size_t kCacheLine = 64;
  const auto first = reinterpret_cast<std::uintptr_t>(start) + static_cast<std::uintptr_t>(offset);
#pragma GCC unroll 16
  for (std::size_t at = 0; at < bytes; at += kCacheLine)
    __builtin_prefetch(reinterpret_cast<const void*>(first + at));  // NOLINT(*-no-int-to-ptr)
}

}  // namespace revenant::sim
