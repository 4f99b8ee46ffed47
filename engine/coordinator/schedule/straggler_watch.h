#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "engine/coordinator/schedule/lifespan_scheduler.h"
#include "sim/kernel/time.h"

namespace revenant::engine {

/// Finds the attempts that deserve a speculative twin, much as Spark does: once half the units are
/// complete, those that have run one and a half times as long as the median of them.
class StragglerWatch {
 public:
  explicit StragglerWatch(std::uint32_t units) : units_(units) {}

  void on_start(const Assignment& assignment, sim::LocalTime now) {
    started_[key_of(assignment)] = now;
  }

  void on_completion(const Assignment& assignment, sim::LocalTime now) {
    if (const auto start = started_.extract(key_of(assignment)))
      durations_.push_back(now - start.mapped());
  }

  /// Each attempt gets at most one twin, and a twin none.
  void on_twin(const Assignment& straggler, const Assignment& twin) {
    twinned_.insert({key_of(straggler), key_of(twin)});
  }

  [[nodiscard]] std::vector<Assignment> stragglers(const LifespanScheduler& scheduler,
                                                   sim::LocalTime now, sim::Duration least) {
    if (durations_.size() < units_ / 2) return {};
    if (!durations_.empty()) {
      std::sort(durations_.begin(), durations_.end());
      least = std::max(least, durations_[durations_.size() / 2] * 3 / 2);
    }
    std::vector<Assignment> found;
    for (const auto& [unit, running] : scheduler.running()) {
      if (!twinned_.contains(key_of(running)) && now - started_.at(key_of(running)) >= least)
        found.push_back(running);
    }
    return found;
  }

 private:
  using Key = std::pair<model::Unit, model::AttemptNumber>;

  static Key key_of(const Assignment& assignment) { return {assignment.unit, assignment.attempt}; }

  std::uint32_t units_;
  std::map<Key, sim::LocalTime> started_;
  std::set<Key> twinned_;
  std::vector<sim::Duration> durations_;
};

}  // namespace revenant::engine
