#pragma once

#include <map>
#include <memory>

#include "faults/search/guided/behaviours.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// A scenario that has been built.
struct Subject {
  std::string text;
  std::shared_ptr<const Workload> workload;
};

/// What the runs of an episode have shown, and the cases that showed something rare.
class KeptCases {
 public:
  struct Entry {
    std::shared_ptr<const Subject> subject;
    Case run;
    std::vector<Behaviour> discoveries;
    std::vector<Behaviour> probes;
    std::uint64_t cost = 0;
    std::uint64_t visits = 0;
  };

  struct News {
    std::vector<Behaviour> discoveries{};  ///< What no earlier run of the episode has shown.
    std::vector<Behaviour> rare_steps{};   ///< The steps that at most one has.
  };

  /// Adds one run to the counts.
  [[nodiscard]] News count(const Behaviours& behaviours);

  /// Keeps the run that was counted last, if it made a discovery or hit a rare probe.
  void offer(Entry entry);

  [[nodiscard]] std::uint32_t runs() const { return runs_; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// One with a discovery that is still rare. There must be some entry.
  [[nodiscard]] const Entry& pick_for_discovery(sim::Random& random);

  /// One that hits a rare probe, or else whose scenario has one within reach. Null if none is rare.
  [[nodiscard]] const Entry* pick_for_probe(sim::Random& random);

 private:
  /// The entries that may lead to one probe.
  struct Leads {
    std::vector<std::size_t> hit;
    std::vector<std::size_t> within_reach;
    std::uint64_t visits = 0;
  };

  [[nodiscard]] bool is_rare(Behaviour probe);

  /// The best of a few that `draw` gives.
  template <class Draw>
  [[nodiscard]] const Entry& pick(std::vector<Behaviour> Entry::*merits, int candidates,
                                  const Draw& draw);

  std::vector<Entry> entries_;
  std::map<Behaviour, Leads> leads_;
  BehaviourCounts runs_with_;
  BehaviourCounts last_run_with_;
  std::uint32_t runs_ = 0;
};

}  // namespace revenant::faults
