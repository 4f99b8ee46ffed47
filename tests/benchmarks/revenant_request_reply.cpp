#include <chrono>

#include "faults/plan/executor.h"
#include "tests/benchmarks/request_reply.h"

namespace revenant::benchmarks {
namespace {

struct Increment {
  static constexpr sim::Operation kOperation{"increment", 0};
  using Reply = std::int64_t;
  std::int64_t number = 0;
};

double exchange_messages(int pairs, std::int64_t round_trips, sim::Latency latency) {
  using namespace std::chrono_literals;
  sim::World world(sim::Seed{1});
  const faults::Executor executor(world, {}, nullptr);
  int finished = 0;
  const auto serve = [](sim::Process& process) {
    process.serve<Increment>([](const Increment& request) { return request.number + 1; });
  };
  for (int pair = 0; pair < pairs; ++pair) {
    const sim::HostId server =
        world.add_host({"server-" + std::to_string(pair), "server", serve, latency}).id();
    world.add_host({"client-" + std::to_string(pair), "client", [&, server](sim::Process& process) {
                      for (std::int64_t i = 0; i < round_trips; ++i) {
                        sim::check(process.call(server, Increment{i}, 30s) == i + 1,
                                   "the reply is right");
                      }
                      ++finished;
                    }});
  }
  const auto start = std::chrono::steady_clock::now();
  world.scheduler().run_until(sim::kNever);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  sim::check(
      finished == pairs && world.scheduler().now() >= sim::Instant{round_trips * 2 * latency.least},
      "every pair ran to its end");
  return spent.count();
}

}  // namespace

double revenant_request_reply(int pairs, std::int64_t round_trips) {
  return exchange_messages(pairs, round_trips, {sim::Duration{1000}, {}});
}

double revenant_request_reply_with_jitter(int pairs, std::int64_t round_trips) {
  return exchange_messages(pairs, round_trips, {sim::Duration{500}, sim::Duration{1000}});
}

}  // namespace revenant::benchmarks
