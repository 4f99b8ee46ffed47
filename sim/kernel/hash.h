#pragma once

#include <cstdint>
#include <string_view>

namespace revenant::sim {

/// Combines two words, in order. Not symmetric.
[[nodiscard, gnu::always_inline]] constexpr std::uint64_t mix(std::uint64_t state,
                                                              std::uint64_t word) {
  std::uint64_t bits = (state ^ (state >> 31U)) * 0x9e3779b97f4a7c15ULL + word + 1;
  bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93ULL;
  return bits ^ (bits >> 29U);
}

/// Hashes a short name, at compile time where it is a literal.
[[nodiscard]] constexpr std::uint64_t hash_name(std::string_view name) {
  std::uint64_t state = 0xcbf29ce484222325ULL;
  for (const char letter : name)
    state = (state ^ static_cast<unsigned char>(letter)) * 0x100000001b3ULL;
  return mix(state, name.size());
}

/// Hashes data of any length, with the same result on every platform.
[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes);

}  // namespace revenant::sim
