#pragma once

#include <dlfcn.h>

#include "scenarios/programs/preload/clock_page.h"

/// Starts the definition of a function that takes the place of the C library's.
#define REVENANT_EXPORT extern "C" [[gnu::visibility("default")]]

/// The C library's own `function`.
#define REVENANT_REAL(function)                                   \
  ([] {                                                           \
    static std::atomic<void*> known;                              \
    if (known == nullptr) known = dlsym(RTLD_NEXT, #function);    \
    return reinterpret_cast<decltype(&(function))>(known.load()); \
  }())

namespace revenant::preload {

/// This process's page, or null if it has none. Every call then goes to the C library.
[[nodiscard]] ClockPage* page();

[[nodiscard]] inline Nanoseconds span_of(const timespec& time) {
  constexpr std::time_t kAboutTwoCenturies = 6'000'000'000;
  return std::chrono::seconds(time.tv_sec < kAboutTwoCenturies ? time.tv_sec : kAboutTwoCenturies) +
         Nanoseconds(time.tv_nsec);
}

[[nodiscard]] inline timespec timespec_of(Nanoseconds span) {
  return {span / std::chrono::seconds(1), (span % std::chrono::seconds(1)).count()};
}

}  // namespace revenant::preload
