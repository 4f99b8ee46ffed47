// `first SEED SECONDS` fuzzes until the first failure of any kind, or for so much CPU time, and
// prints how many runs that took. All other commands are Revenant's own.

#include <ctime>

#include <fmt/core.h>
#include <revenant/main.h>

#include "faults/workload/verdict.h"
#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/runner/episodes.h"

namespace revenant::scenarios {
namespace {

std::optional<sim::Seed> first_failure(const reports::Summary& summary) {
  std::vector<sim::Seed> seeds;
  for (const auto& entry : summary.findings) seeds.push_back(entry.second.seed);
  for (const reports::RunError& run_error : summary.run_errors) seeds.push_back(run_error.seed);
  return seeds.empty() ? std::nullopt : std::optional(std::ranges::min(seeds));
}

int fuzz_until_failure(std::uint64_t seed, std::clock_t seconds) {
  const Registry registry = Registry::built_in();
  const FuzzedScenarios scenarios({}, registry);
  // The worker has the time, and ends the search by refusing its next scenario.
  faults::ScenarioSupply supply = scenarios.supply();
  supply.generate = [&](sim::Seed next) {
    if (std::clock() > seconds * CLOCKS_PER_SEC) throw faults::BadInput("out of time");
    return scenarios.generate(next);
  };
  const reports::Summary summary =
      run_episodes(supply, {.last_seed = first_failure}, {{seed, UINT32_MAX}}).summary;
  fmt::print("{}\n", summary.runs);
  return summary.run_errors.empty() || summary.run_errors[0].kind != faults::Symptom::kRefusal ? 1
                                                                                               : 0;
}

}  // namespace
}  // namespace revenant::scenarios

int main(int argc, char** argv) {
  if (argc != 4 || std::string_view(argv[1]) != "first") return revenant::main(argc, argv);
  return revenant::scenarios::fuzz_until_failure(std::stoull(argv[2]), std::stol(argv[3]));
}
