#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "properties/judge.h"
#include "sim/hooks/probe.h"

namespace revenant::properties {

struct Property {
  std::string name;
  bool by_default = true;
  std::function<std::unique_ptr<Judge>(const JobView&)> make_judge;
};

using Properties = std::vector<Property>;

/// Every property that docs/properties.md describes, in its order.
[[nodiscard]] Properties built_in_properties();

/// Folds once over the history of `outcome`. Adds to it the violations of `checked`, in their
/// order, and the probes and CPU figures that only the history shows. Returns what a reader
/// of the table gets at the end if `read_table` is set.
std::optional<Answer> judge_run(const Obligation& obligation, const Circumstances& circumstances,
                                const Properties& checked, sim::Outcome& outcome,
                                bool read_table = false);

}  // namespace revenant::properties
