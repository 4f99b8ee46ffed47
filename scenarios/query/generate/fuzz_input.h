#pragma once

#include <string>
#include <vector>

#include "faults/search/guided/guided_search.h"
#include "faults/workload/input.h"
#include "scenarios/spec/scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

/// The scenarios of `fuzz`, with some keys pinned. Those are not in a scenario's text, and are
/// applied whenever it is read, which throws `BadInput` if they do not fit.
class FuzzedScenarios {
 public:
  /// `registry` must outlive it and all that it makes.
  FuzzedScenarios(std::vector<std::string> assignments, const Registry& registry)
      : assignments_(std::move(assignments)), registry_(registry) {}

  /// The one that `seed` stands for. A pinned committer gets only stores that it can write to. Some
  /// have relations, and all do if a key of `cache` is pinned.
  [[nodiscard]] std::string generate(sim::Seed seed) const;

  [[nodiscard]] ScenarioFile file_of(std::string text) const;
  [[nodiscard]] std::shared_ptr<const faults::Input> input_of(const std::string& text) const;

  /// It refers to this object.
  [[nodiscard]] faults::ScenarioSupply supply() const;

 private:
  [[nodiscard]] bool is_valid(const std::string& text) const;

  std::vector<std::string> assignments_;
  const Registry& registry_;
};

}  // namespace revenant::scenarios
