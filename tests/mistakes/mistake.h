#pragma once

#include <cstdlib>

/// Whether the patch `number` is in force. `./dev mistakes` puts this before the patched engine, so
/// that one build holds them all, and the variable REVENANT_MISTAKE picks one.
inline bool mistake(int number) {
  static const char* const text = std::getenv("REVENANT_MISTAKE");
  static const long chosen = text == nullptr ? 0 : std::strtol(text, nullptr, 10);
  return number == chosen;
}
