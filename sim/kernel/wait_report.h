#pragma once

#include <string>

namespace revenant::sim {

class Scheduler;

/// Says who waits for whom: a line for each blocked fiber, with those that form a cycle first.
[[nodiscard]] std::string describe_waits(const Scheduler& scheduler);

}  // namespace revenant::sim
