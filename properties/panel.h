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
  bool of_temporary_tables = false;  ///< Each of them gets a judge of its own.
  std::function<std::unique_ptr<Judge>(const JobView&)> make_judge;
};

using Properties = std::vector<Property>;

/// Every property that docs/properties.md describes, in its order.
[[nodiscard]] Properties built_in_properties();

/// Folds over the history of `outcome`, once for each write of one job. Adds to it the violations
/// of `checked` that it does not have yet, and the probes and figures that only the history shows.
void judge_job(const Obligation& obligation, const Circumstances& circumstances,
               const Properties& checked, sim::Outcome& outcome);

}  // namespace revenant::properties
