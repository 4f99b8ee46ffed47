#pragma once

#include <cstdint>

/// Pairs of hosts that exchange requests and replies with a latency of 1 ms. Replies are checked.
/// Each function returns the real seconds that `round_trips` for each pair took, without set-up.
namespace revenant::benchmarks {

/// Through the real simulated network, with the digest and the fault executor on.
double revenant_request_reply(int pairs, std::int64_t round_trips);

/// The same with latencies from 0.5 to 1.5 ms.
double revenant_request_reply_with_jitter(int pairs, std::int64_t round_trips);

/// Only fibers, a binary heap and inboxes: the ceiling.
double bare_request_reply(int pairs, std::int64_t round_trips);

/// On SimGrid's constant network model, with raw contexts and no guard pages: its fastest settings.
double simgrid_request_reply(int pairs, std::int64_t round_trips);

}  // namespace revenant::benchmarks
