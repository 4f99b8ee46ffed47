#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "faults/plan/executor.h"
#include "sim/cluster/world.h"

namespace revenant::testing {

/// A world whose tests write the programs, with a fault plan.
struct SmallWorld {
  explicit SmallWorld(faults::Plan plan = {}, sim::KnobValues knobs = {},
                      sim::Seed seed = sim::Seed{1})
      : world(seed, std::move(knobs), sim::Recording::full),
        executor(world, std::move(plan), nullptr) {}

  /// The program's scope is the host's name, and so is the host's role.
  sim::Host& start(const std::string& name, std::function<void(sim::Process&)> program) {
    return world.add_host({name, name, std::move(program)});
  }

  void run() { world.scheduler().run_until(sim::kNever); }
  [[nodiscard]] sim::Duration now() { return world.scheduler().now().time_since_epoch(); }

  sim::World world;
  faults::Executor executor;
};

}  // namespace revenant::testing
