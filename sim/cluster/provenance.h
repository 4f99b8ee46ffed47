#pragma once

#include <utility>

#include "sim/cluster/process.h"

namespace revenant::sim {

/// Stamps the current fiber, and the fibers it starts, while it lives. Stores put the stamp on
/// the bytes that they are given. No program can read a stamp, and no committer may set one.
class WorkingFor : Pinned {
 public:
  WorkingFor(Process& process, Stamp stamp)
      : fiber_(process.scheduler_.current()), outer_(std::exchange(fiber_.lineage.stamp, stamp)) {}
  ~WorkingFor() { fiber_.lineage.stamp = outer_; }

 private:
  Fiber& fiber_;
  Stamp outer_;
};

}  // namespace revenant::sim
