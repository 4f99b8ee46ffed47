#pragma once

#include <map>

#include "faults/workload/workload.h"

namespace revenant::faults {

/// One run in this many is made twice, to check determinism.
inline constexpr std::uint64_t kRerunEvery = 50;

/// A run that a strategy asks for.
struct Proposal {
  sim::Seed seed{};
  std::uint64_t rank = 0;  ///< Of the runs that fail alike, the one with the lowest is kept.
  bool twice = false;      ///< Run it again from its own case, which must give the same digest.
  std::optional<Case> given{};  ///< If absent, the case that the seed stands for.
  bool in_full = false;         ///< A run that is made twice is always recorded in full.
  bool is_tentative = false;    ///< The faults of its plan that never strike are dropped from it.
};

/// Runs that do not depend on each other, and so are shared out among processes.
struct Round {
  enum class Kind : std::uint8_t {
    judged,
    tentative,  ///< They are judged too, but their faults need not all strike or end.
    repeated,   ///< They were judged before, and are made again for their feedback.
    uncounted,  ///< Another shard reports them.
  };

  std::uint64_t runs = 0;
  Kind kind = Kind::judged;
  std::size_t depth = 0;         ///< In an exhaustive search, the faults in each of its cases.
  bool completes_depth = false;  ///< Every case of that depth has been proposed.

  /// A checkpoint holds whole steps, each of one round or more. On resuming, a step is made again
  /// only if later ones need its feedback; and a round that is a whole search goes on where it was.
  bool starts_step = true;
  bool feeds_later_steps = false;
  bool is_whole_search = false;
};

/// A way to search: it proposes cases, and observes their results. `Feedback` is what it keeps of
/// one run. It must propose the same whatever the number of processes.
template <class Feedback = std::monostate>
class Strategy {
 public:
  /// By position in the round. A run that broke has none.
  using Results = std::map<std::uint64_t, Feedback>;

  virtual ~Strategy() = default;

  /// None once the search is over.
  [[nodiscard]] virtual std::optional<Round> next_round() = 0;

  /// These two are called in a worker process, which has a copy of the strategy as the round began.
  /// A run that is another shard's gets no proposal.
  [[nodiscard]] virtual std::optional<Proposal> propose(std::uint64_t position) const = 0;
  [[nodiscard]] virtual Feedback examine(std::uint64_t /*position*/, const Run& /*run*/) const {
    return {};
  }

  /// Is shown the results of each round, but none that a checkpoint holds. A round that is cut
  /// short ends the search.
  virtual void observe(Results /*results*/) {}
};

}  // namespace revenant::faults
