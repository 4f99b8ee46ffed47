// The C library's random bytes, as a function of the page's seed.

#include <algorithm>
#include <cstring>

#include <sys/random.h>
#include <unistd.h>

#include "scenarios/programs/preload/attachment.h"
#include "sim/kernel/hash.h"

using namespace revenant::preload;

REVENANT_EXPORT ssize_t getrandom(void* bytes, std::size_t size, unsigned flags) {
  constexpr std::size_t kShortestId = 4;
  constexpr std::size_t kSizeOfASeed = 32;
  ClockPage* shared = page();
  if (shared == nullptr) return REVENANT_REAL(getrandom)(bytes, size, flags);
  const bool is_main = gettid() == getpid();
  // Rust draws as much for its hash tables, with other flags. Many libraries draw a seed or a key.
  if (size >= kShortestId && size < kSizeOfASeed && flags == 0) shared->has_drawn_an_id = true;
  if (!is_main && size == kSizeOfASeed) shared->has_drawn_in_threads = true;
  const std::size_t sizes = shared->draws.size() / 2;
  const std::size_t stream =
      std::min(size + (flags == 0 ? 0 : 1), sizes - 1) + (is_main ? 0 : sizes);
  const std::uint64_t draw =
      revenant::sim::mix(revenant::sim::mix(shared->seed, stream), shared->draws[stream]++);
  for (std::size_t done = 0; done < size; done += sizeof draw) {
    const std::uint64_t word = revenant::sim::mix(draw, done);
    std::memcpy(static_cast<char*>(bytes) + done, &word, std::min(sizeof word, size - done));
  }
  return static_cast<ssize_t>(size);
}

REVENANT_EXPORT int getentropy(void* bytes, std::size_t size) {
  if (page() == nullptr) return REVENANT_REAL(getentropy)(bytes, size);
  return getrandom(bytes, size, 0) < 0 ? -1 : 0;
}
