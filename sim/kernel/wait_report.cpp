#include "sim/kernel/wait_report.h"

#include <algorithm>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <fmt/core.h>

#include "sim/kernel/scheduler.h"

namespace revenant::sim {
namespace {

constexpr std::size_t kMostWaitsShown = 20;

/// For each of `fibers`, the one that could end its wait, or null.
std::vector<const Fiber*> holders_of(const std::vector<const Fiber*>& fibers) {
  LookupTable<std::uint64_t, const Fiber*> servers;
  for (const Fiber* fiber : fibers) {
    if (fiber->serves != 0) servers[fiber->serves] = fiber;
  }
  std::vector<const Fiber*> holders(fibers.size());
  for (std::size_t i = 0; i < fibers.size(); ++i) {
    if (fibers[i]->state != Fiber::State::blocked) continue;
    const Wait& wait = fibers[i]->wait;
    holders[i] = wait.holder != nullptr ? *wait.holder : servers[wait.call];
  }
  return holders;
}

std::string fiber_name(const Fiber& fiber) {
  const std::string& scope = fiber.lineage.scope->path();
  return scope.empty() ? fiber.domain->name : fmt::format("{} [{}]", fiber.domain->name, scope);
}

std::string wait_line(const Fiber& fiber, const Fiber* holder) {
  if (fiber.state != Fiber::State::blocked) return fiber_name(fiber) + " is paused";
  std::string line = fmt::format("{} waits for {}", fiber_name(fiber), fiber.wait.what);
  if (holder != nullptr) return line + " from " + fiber_name(*holder);
  return fiber.wait.peer == nullptr ? line : line + " from " + fiber.wait.peer->name;
}

std::vector<bool> on_a_cycle(const std::vector<const Fiber*>& fibers,
                             const std::vector<const Fiber*>& holders) {
  LookupTable<const Fiber*, std::size_t> position;
  for (std::size_t i = 0; i < fibers.size(); ++i) position[fibers[i]] = i;
  boost::adjacency_list<> waits_for(fibers.size());
  for (std::size_t i = 0; i < fibers.size(); ++i) {
    if (const auto* holder = position.find(holders[i])) add_edge(i, *holder, waits_for);
  }
  std::vector<std::size_t> component(fibers.size());
  std::vector<std::size_t> members(boost::strong_components(waits_for, component.data()));
  for (const std::size_t index : component) ++members[index];
  std::vector<bool> cyclic(fibers.size());
  for (std::size_t i = 0; i < fibers.size(); ++i) cyclic[i] = members[component[i]] > 1;
  return cyclic;
}

}  // namespace

std::string describe_waits(const Scheduler& scheduler) {
  std::vector<const Fiber*> waiting;
  for (const Fiber& fiber : scheduler.fibers()) {
    if (fiber.state != Fiber::State::idle) waiting.push_back(&fiber);
  }
  if (waiting.empty()) return "nothing is running";
  const std::vector<const Fiber*> holders = holders_of(waiting);
  const std::vector<bool> cyclic = on_a_cycle(waiting, holders);
  std::vector<std::pair<bool, std::string>> lines;
  lines.reserve(waiting.size());
  for (std::size_t i = 0; i < waiting.size(); ++i)
    lines.emplace_back(!cyclic[i],
                       (cyclic[i] ? "cycle: " : "") + wait_line(*waiting[i], holders[i]));
  std::sort(lines.begin(), lines.end());
  std::string report;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostWaitsShown); ++i)
    report += (i == 0 ? "" : "\n") + lines[i].second;
  if (lines.size() > kMostWaitsShown)
    report += fmt::format("\nand {} more", lines.size() - kMostWaitsShown);
  return report;
}

}  // namespace revenant::sim
