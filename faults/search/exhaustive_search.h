#pragma once

#include "faults/search/explorer.h"
#include "faults/search/shard.h"
#include "faults/search/strategy.h"

namespace revenant::faults {

struct ExploreOptions {
  static constexpr std::size_t kMostSchedules = 16;

  sim::Seed seed{1};  ///< Of the first schedule.
  std::size_t faults = 1;
  std::uint64_t most_runs = UINT64_MAX;
  std::string victims{};      ///< If not empty, only hosts of this role are struck.
  std::size_t schedules = 1;  ///< Their seeds count up, and each gets every placement.
};

/// The strategy of `explore`: every placement of one fault, then of two, and so on. A shard has
/// some of the first faults, with all that follows each. The feedback of a run is its children.
class ExhaustiveSearch final : public Strategy<std::vector<Placement>> {
 public:
  /// `workload` must outlive it.
  ExhaustiveSearch(const Workload& workload, ExploreOptions options, Shard shard);

  [[nodiscard]] std::optional<Round> next_round() override;
  [[nodiscard]] std::optional<Proposal> propose(std::uint64_t position) const override;
  [[nodiscard]] std::vector<Placement> examine(std::uint64_t position,
                                               const Run& run) const override;
  void observe(Results results) override;

  /// That of the first schedule. Its `fault_free` is empty until the runs without faults are known
  /// to end.
  [[nodiscard]] const SearchSpace& space() const { return spaces_.front(); }

 private:
  /// A placement, and where it is in the tree. That is the same in every shard.
  struct TreeNode {
    Placement placement{};
    std::uint64_t depth = 0;     ///< Its faults.
    std::uint64_t releases = 0;  ///< The waits that have ended since its last fault was placed.
    std::uint64_t root = 0;      ///< Numbers the first faults.
    std::uint64_t family = 0;    ///< Numbers, within a root, the parents of this depth.
    std::uint64_t ordinal = 0;   ///< Numbers the nodes that agree in all of the above.
    std::size_t schedule = 0;

    /// Simpler plans come first.
    [[nodiscard]] std::uint64_t rank() const {
      const std::uint64_t lineage = depth == 1 ? root : (root << 20U) + family;
      return ((depth * 8 + releases) << 59U) + (lineage << 19U) + ordinal;
    }
  };

  enum class Phase : std::uint8_t { fault_free, adding_faults, judging, over };

  [[nodiscard]] std::vector<TreeNode> children_in(Results results) const;
  void begin_next_depth();

  const Workload& workload_;
  ExploreOptions options_;
  Shard shard_;
  std::vector<SearchSpace> spaces_;  ///< By schedule.
  Phase phase_ = Phase::fault_free;
  std::size_t depth_ = 1;
  std::vector<TreeNode> round_;
  std::vector<TreeNode> parents_;  ///< Of this depth.
  std::size_t parents_done_ = 0;
  std::vector<TreeNode> next_parents_;
};

}  // namespace revenant::faults
