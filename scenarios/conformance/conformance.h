#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "scenarios/conformance/client/fresh_prefix.h"
#include "scenarios/conformance/exchange_text.h"
#include "sim/hooks/knob.h"
#include "sim/kernel/ids.h"

namespace revenant::scenarios::conformance {

struct ConformanceOptions {
  sim::Seed seed{1};
  std::uint64_t operations = 1000;
  sim::KnobValues knobs{};  ///< Of the model. Each sequence chooses its own size of page.
};

/// What a comparison of the model with a server covered, and what it found.
struct Conformance {
  static constexpr std::size_t kMostTold = 10;

  struct Difference {
    std::uint64_t sequence = 0;
    std::size_t page_size = 0;
    std::vector<ToldExchange> exchanges;  ///< Up to the one that differs.
  };
  struct Departed {
    std::string what;
    std::string servers;
    std::uint64_t times = 0;
  };

  ServerSession session{};
  std::uint64_t operations = 0;
  std::uint64_t sequences = 0;
  /// By operation, then by the model's answer.
  std::map<std::string, std::map<std::string, std::uint64_t>> outcomes{};
  std::map<std::string, Departed> departures{};
  std::uint64_t difference_count = 0;     ///< Those that no departure explains.
  std::vector<Difference> differences{};  ///< The first `kMostTold` of them.
};

/// Puts the same random requests to the simulated S3 and to a server, and compares each answer.
/// A sequence starts from an empty folder and ends with a listing, or early once the two may hold
/// different things. Stops at Ctrl-C. Throws `BadInput` if the server cannot be used.
[[nodiscard]] Conformance check_conformance(const Endpoint& endpoint,
                                            const ConformanceOptions& options);

}  // namespace revenant::scenarios::conformance
