#pragma once

#include <cstddef>

namespace revenant::sim {

/// Asks the processor to fetch `bytes` from `offset` bytes past `start` on.
[[gnu::always_inline]] inline void prefetch_memory(const void* start, std::size_t bytes,
                                                   std::ptrdiff_t offset = 0) {
  constexpr std::size_t kCacheLine = 64;
  const std::byte* const first = static_cast<const std::byte*>(start) + offset;
#pragma GCC unroll 16
  for (std::size_t at = 0; at < bytes; at += kCacheLine) __builtin_prefetch(first + at);
}

}  // namespace revenant::sim
