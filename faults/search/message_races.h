#pragma once

#include "faults/search/explorer.h"

namespace revenant::faults {

/// The points at which to wake `sleeper`, which has paused at the position `paused_at`, so that its
/// messages and replies arrive just after another host's to the same receiver. What a receiver
/// keeps in memory is unknown, so all messages to it conflict. They are positions in `run`.
[[nodiscard]] std::vector<std::size_t> message_races(const SearchSpace& space, const Run& run,
                                                     sim::HostId sleeper, std::size_t paused_at);

}  // namespace revenant::faults
