// Counts instructions by single-stepping a child, since virtual machines seldom have the counters.

#include <csignal>

#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/cache/lru_index.h"
#include "sim/kernel/check.h"
#include "sim/kernel/random.h"
#include "tests/benchmarks/benchmarks.h"

namespace revenant::benchmarks {
namespace {

// Few, since one step can take 70 microseconds in a virtual machine.
constexpr std::uint32_t kCountedOperations = 100;

model::PartitionKey nth_key(std::uint64_t n) {
  return {"orders", model::RelationVersion{1}, static_cast<model::Bucket>(n)};
}

/// Stops itself before and after the operations that count.
void operate(std::uint32_t entries, bool evicts) {
  engine::LruIndex index(entries);
  std::uint32_t admitted = 0;
  const auto miss = [&] {
    const model::PartitionKey key = nth_key(admitted++);
    if (index.find(key) == nullptr && index.admit(key, 1, 0)) index.unpin(key);
  };
  while (admitted < 2 * entries) miss();
  sim::Random random(sim::Seed{1}, "lookups");
  std::raise(SIGSTOP);
  for (std::uint32_t i = 0; i < kCountedOperations; ++i) {
    if (evicts) {
      miss();
      continue;
    }
    const model::PartitionKey key = nth_key(entries + random.below(entries));
    sim::check(index.find(key) != nullptr, "a lookup hits");
    index.pin(key);
    index.unpin(key);
  }
  std::raise(SIGSTOP);
}

double instructions_each(std::uint32_t entries, bool evicts) {
  const pid_t child = fork();
  sim::check(child >= 0, "a child starts");
  if (child == 0) {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) operate(entries, evicts);
    _exit(0);
  }
  int status = 0;
  const auto stops_with = [&](int signal) {
    return waitpid(child, &status, 0) == child && WIFSTOPPED(status) && WSTOPSIG(status) == signal;
  };
  sim::check(stops_with(SIGSTOP), "the child can be traced");
  std::uint64_t steps = 0;
  while (ptrace(PTRACE_SINGLESTEP, child, nullptr, nullptr) == 0 && stops_with(SIGTRAP)) ++steps;
  sim::check(WIFSTOPPED(status) && WSTOPSIG(status) == SIGSTOP, "the child did all its operations");
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  return static_cast<double>(steps) / kCountedOperations;
}

}  // namespace

void cache_instructions(benchmark::State& state, bool evicts) {
  while (state.KeepRunning()) {
    const double few = instructions_each(100, evicts);
    const double many = instructions_each(100'000, evicts);
    state.counters = {{"among_100", few}, {"among_100000", many}, {"growth", many / few}};
  }
}

}  // namespace revenant::benchmarks
