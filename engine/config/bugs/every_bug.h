#pragma once

#include <algorithm>

#include "engine/config/bugs/cache.h"
#include "engine/config/bugs/dropped_rules.h"
#include "engine/config/bugs/overwrites.h"
#include "engine/config/bugs/queries.h"
#include "engine/config/bugs/scheduling.h"

namespace revenant::engine {

/// By name, since the order in which they are declared depends on the linker.
[[nodiscard]] inline sim::Catalog<sim::Bug> every_bug() {
  sim::Catalog<sim::Bug> sorted = bugs::all;
  std::ranges::sort(sorted, [](const sim::Bug* a, const sim::Bug* b) { return a->name < b->name; });
  return sorted;
}

}  // namespace revenant::engine
