#include "sim/cluster/world.h"

#include <algorithm>
#include <utility>

namespace revenant::sim {

World::World(Seed seed, KnobValues knobs, Recording recording)
    : seed_(seed),
      knobs_(std::move(knobs)),
      schedule_(seed, knobs_),
      scheduler_(schedule_.timing()),
      recorder_(scheduler_, seed, recording),
      network_(scheduler_, recorder_, schedule_) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a failed check here ends the run as a crash.
World::~World() { shut_down(); }

Host& World::add_host(HostSpec spec) {
  recorder_.history().hosts.push_back(spec.name);
  recorder_.history().roles.push_back(spec.role);
  const auto id = static_cast<HostId>(hosts_.size());
  return *hosts_.emplace_back(std::make_unique<Host>(*this, id, std::move(spec)));
}

Host* World::find_host(std::string_view name) {
  for (const auto& host : hosts_) {
    if (host->name() == name) return host.get();
  }
  return nullptr;
}

bool World::has_host_or_role(std::string_view name) const {
  return std::ranges::any_of(
      hosts_, [&](const auto& host) { return host->name() == name || host->role() == name; });
}

History World::conclude() {
  shut_down();
  if (recorder_.recording() == Recording::full) recorder_.history().scopes = scopes_.paths();
  return std::move(recorder_.history());
}

void World::shut_down() {
  network_.set_interceptor(nullptr);
  for (const auto& host : hosts_) host->shut_down();
}

}  // namespace revenant::sim
