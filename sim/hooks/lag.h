#pragma once

namespace revenant::sim {

/// Keeps a write to an eventually consistent store from showing. Each flag belongs to a fault, and
/// is true for as long as that lasts.
struct Lag {
  const bool* in_listings = nullptr;
  const bool* in_reads = nullptr;
};

}  // namespace revenant::sim
