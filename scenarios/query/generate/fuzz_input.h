#pragma once

#include <string>
#include <vector>

#include "faults/workload/input.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

/// The scenario that a fuzzer's `seed` stands for, after `assignments`. Throws `BadInput` for
/// those. A committer that they pin gets only stores that it can write to. A quarter
/// of the scenarios have relations, and all of them if a key of `cache` is pinned.
[[nodiscard]] ScenarioFile fuzzed_scenario(sim::Seed seed,
                                           const std::vector<std::string>& assignments,
                                           const Registry& registry);

/// The same as an input. Unless `assignments` pin the faults or `swarm.uniform`, half the seeds of
/// the swarm get a generated plan of up to four faults in its place.
[[nodiscard]] std::shared_ptr<const faults::Input> fuzzed_input(
    sim::Seed seed, const std::vector<std::string>& assignments, const Registry& registry);

}  // namespace revenant::scenarios
