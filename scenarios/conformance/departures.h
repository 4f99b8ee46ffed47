#pragma once

#include <span>
#include <string_view>

#include "scenarios/conformance/ledger.h"

namespace revenant::scenarios::conformance {

inline constexpr std::string_view kMinio = "MinIO";
inline constexpr std::string_view kSeaweed = "SeaweedFS";
inline constexpr std::string_view kBoth = "MinIO, SeaweedFS";

/// A way in which a known server differs from AWS.
struct Departure {
  enum class StateAfter : std::uint8_t { same_state, states_differ };

  std::string_view name;
  std::string_view what;  ///< What the server does.
  std::string_view servers;
  StateAfter state_after;

  /// Whether this is the request that provokes it, after `before`, and the answer that it gives.
  bool (*explains)(const Exchange& exchange, const Ledger& before);
};

[[nodiscard]] std::span<const Departure> request_departures();
[[nodiscard]] std::span<const Departure> listing_departures();

/// The departure that explains why the two answers disagree, or null.
[[nodiscard]] const Departure* departure_in(const Exchange& exchange, const Ledger& before);

}  // namespace revenant::scenarios::conformance
