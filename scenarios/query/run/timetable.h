#pragma once

#include <span>

#include "scenarios/query/run/clusters.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios {

/// Makes a scenario's changes of nodes in their order, each at its time.
class Timetable : sim::Pinned {
 public:
  /// It counts the changes in `made`.
  Timetable(sim::Process& process, Clusters& clusters, std::uint64_t& made)
      : process_(process), clusters_(clusters), made_(made) {}

  /// Counts the times of `changes`, which must outlive this, from now. Those that still wait from
  /// earlier, and those written before one without a time, are made at once. Does not block.
  void begin(std::span<const NodeChange> changes) {
    if (changes.empty()) return;
    timer_.cancel();
    while (!waiting_.empty()) make_next();
    waiting_ = changes;
    const auto last_untimed = std::find_if(changes.rbegin(), changes.rend(),
                                           [](const NodeChange& each) { return !each.after; });
    while (std::ssize(waiting_) > last_untimed - changes.rbegin()) make_next();
    if (!waiting_.empty()) timer_.spawn("timetable", [this] { make_on_time(); });
  }

 private:
  void make_on_time() {
    for (sim::Duration passed{}; !waiting_.empty(); make_next()) {
      const sim::Duration due = std::max(passed, waiting_.front().after.value_or(passed));
      process_.sleep(due - std::exchange(passed, due));
    }
  }

  void make_next() {
    clusters_.apply(waiting_.front());
    ++made_;
    waiting_ = waiting_.subspan(1);
  }

  sim::Process& process_;
  Clusters& clusters_;
  std::uint64_t& made_;
  std::span<const NodeChange> waiting_;
  sim::FiberGroup timer_{process_};
};

}  // namespace revenant::scenarios
