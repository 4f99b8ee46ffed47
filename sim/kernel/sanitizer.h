#pragma once

#include <cstddef>
#include <span>

#if defined(__SANITIZE_ADDRESS__)
#define REVENANT_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define REVENANT_ADDRESS_SANITIZER
#endif
#endif

#ifdef REVENANT_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace revenant::sim {

#ifdef REVENANT_ADDRESS_SANITIZER
inline constexpr bool kAddressSanitizer = true;
#else
inline constexpr bool kAddressSanitizer = false;
#endif

/// Tells AddressSanitizer about stack switches; does nothing in other builds. Its detection of use
/// after return must be off: a fiber's last frames outlive their fake stack.
namespace sanitizer {

struct StackBounds {
  const void* bottom = nullptr;
  std::size_t size = 0;
};

/// `saved` is null when the current stack is left for good.
inline void start_switch([[maybe_unused]] void** saved, [[maybe_unused]] StackBounds target) {
#ifdef REVENANT_ADDRESS_SANITIZER
  __sanitizer_start_switch_fiber(saved, target.bottom, target.size);
#endif
}

inline void finish_switch([[maybe_unused]] void* saved, [[maybe_unused]] StackBounds& origin) {
#ifdef REVENANT_ADDRESS_SANITIZER
  __sanitizer_finish_switch_fiber(saved, &origin.bottom, &origin.size);
#endif
}

inline void unpoison([[maybe_unused]] std::span<std::byte> stack) {
#ifdef REVENANT_ADDRESS_SANITIZER
  __asan_unpoison_memory_region(stack.data(), stack.size());
#endif
}

}  // namespace sanitizer
}  // namespace revenant::sim
