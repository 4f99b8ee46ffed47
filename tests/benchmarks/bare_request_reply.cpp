#include <queue>

#include <boost/context/fiber.hpp>
#include <boost/context/fixedsize_stack.hpp>

#include "sim/kernel/check.h"
#include "tests/benchmarks/medians.h"
#include "tests/benchmarks/request_reply.h"

namespace revenant::benchmarks {

// Even hosts ask, and the odd one after each answers.
double bare_request_reply(int pairs, std::int64_t round_trips) {
  using boost::context::fiber;
  using Arrival = std::pair<std::int64_t, std::size_t>;
  const std::size_t count = 2 * static_cast<std::size_t>(pairs);
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
  std::vector<std::int64_t> inboxes(count);
  std::vector<fiber> hosts;
  hosts.reserve(count);
  std::int64_t now = 0;
  for (std::size_t host = 0; host < count; ++host) {
    hosts.emplace_back(std::allocator_arg, boost::context::fixedsize_stack(65'536),
                       [&, host](fiber&& loop) {
                         const bool asks = host % 2 == 0;
                         for (std::int64_t i = 0; i < round_trips; ++i) {
                           if (!asks) loop = std::move(loop).resume();
                           inboxes[host ^ 1U] = asks ? i : inboxes[host] + 1;
                           arrivals.emplace(now + 1000, host ^ 1U);
                           if (asks) loop = std::move(loop).resume();
                           sim::check(!asks || inboxes[host] == i + 1, "the reply is right");
                         }
                         return std::move(loop);
                       });
  }
  for (fiber& host : hosts) host = std::move(host).resume();
  const double seconds = seconds_for([&] {
    while (!arrivals.empty()) {
      const auto [time, host] = arrivals.top();
      arrivals.pop();
      now = time;
      hosts[host] = std::move(hosts[host]).resume();
    }
  });
  sim::check(now == 2000 * round_trips, "every pair ran to its end");
  return seconds;
}

}  // namespace revenant::benchmarks
