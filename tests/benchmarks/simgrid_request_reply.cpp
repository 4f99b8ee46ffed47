#include <array>
#include <chrono>

#include <simgrid/s4u.hpp>

#include "scenarios/runner/child_process.h"
#include "sim/kernel/check.h"
#include "tests/benchmarks/request_reply.h"

namespace revenant::benchmarks {
namespace {

namespace s4u = simgrid::s4u;

void add_pair(s4u::NetZone& zone, int pair, std::int64_t round_trips, int& finished) {
  const std::string number = std::to_string(pair);
  s4u::Mailbox* requests = s4u::Mailbox::by_name("requests-" + number);
  s4u::Mailbox* replies = s4u::Mailbox::by_name("replies-" + number);
  s4u::Actor::create("server", zone.create_host("server-" + number, 1e9)->seal(), [=] {
    for (std::int64_t i = 0; i < round_trips; ++i) {
      auto* value = requests->get<std::int64_t>();
      ++*value;
      replies->put(value, sizeof *value);
    }
  });
  s4u::Actor::create("client", zone.create_host("client-" + number, 1e9)->seal(), [=, &finished] {
    for (std::int64_t i = 0; i < round_trips; ++i) {
      std::int64_t value = i;
      requests->put(&value, sizeof value);
      sim::check(*replies->get<std::int64_t>() == i + 1, "the reply is right");
    }
    ++finished;
  });
}

double run_simgrid(int pairs, std::int64_t round_trips) {
  std::array<std::string, 7> words{"simgrid",
                                   "--log=root.thres:error",
                                   "--cfg=network/model:Constant",
                                   "--cfg=network/latency-factor:0.001",
                                   "--cfg=contexts/factory:raw",
                                   "--cfg=contexts/stack-size:64",
                                   "--cfg=contexts/guard-size:0"};
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  argv.push_back(nullptr);
  const s4u::Engine engine(&argc, argv.data());
  s4u::NetZone* zone = s4u::create_empty_zone("world");
  int finished = 0;
  for (int pair = 0; pair < pairs; ++pair) add_pair(*zone, pair, round_trips, finished);
  zone->seal();
  const auto start = std::chrono::steady_clock::now();
  engine.run();
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  const double simulated = 0.002 * static_cast<double>(round_trips);
  sim::check(finished == pairs && std::abs(s4u::Engine::get_clock() / simulated - 1) < 1e-6,
             "every pair ran to its end");
  return spent.count();
}

}  // namespace

// A process can hold only one SimGrid engine in its life.
double simgrid_request_reply(int pairs, std::int64_t round_trips) {
  const auto [seconds, death] = scenarios::run_in_child(
      [&] { return std::to_string(run_simgrid(pairs, round_trips)); }, std::chrono::minutes(5));
  sim::check(!death, "SimGrid ran");
  return std::stod(seconds);
}

}  // namespace revenant::benchmarks
