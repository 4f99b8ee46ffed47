#include "faults/search/exhaustive_search.h"

namespace revenant::faults {

ExhaustiveSearch::ExhaustiveSearch(const Workload& workload, ExploreOptions options, Shard shard)
    : workload_(workload), options_(std::move(options)), shard_(shard) {
  for (std::size_t i = 0; i < options_.schedules; ++i) {
    spaces_.emplace_back().base = SearchSpace::base_case(sim::Seed{raw(options_.seed) + i});
    round_.push_back({.ordinal = i, .schedule = i});
  }
  parents_ = round_;
}

// A step takes some parents, finds their children, and judges those with every end of their waits.
// Running a parent again costs less than keeping all its children since it was judged.
std::optional<Round> ExhaustiveSearch::next_round() {
  using enum Round::Kind;
  // The first faults are numbered in one step, whatever their schedule.
  constexpr std::size_t kParentsInAStep = ExploreOptions::kMostSchedules;
  if (phase_ == Phase::over) return std::nullopt;
  if (phase_ == Phase::fault_free)
    return Round{.runs = round_.size(),
                 .kind = shard_.index == 1 ? tentative : uncounted,
                 .feeds_later_steps = true};
  const bool goes_deeper = depth_ < options_.faults;
  if (!round_.empty()) {
    phase_ = Phase::judging;
    std::ranges::copy_if(round_, std::back_inserter(next_parents_), [&](const TreeNode& each) {
      return goes_deeper && each.placement.on_commit_path;
    });
    return Round{.runs = round_.size(),
                 .kind = tentative,
                 .depth = depth_,
                 .starts_step = false,
                 .feeds_later_steps = goes_deeper};
  }
  if (parents_done_ < parents_.size()) {
    phase_ = Phase::adding_faults;
    while (round_.size() < kParentsInAStep && parents_done_ < parents_.size())
      round_.push_back(parents_[parents_done_++]);
    return Round{.runs = round_.size(),
                 .kind = depth_ == 1 && shard_.index != 1 ? uncounted : repeated,
                 .depth = depth_ - 1,
                 .feeds_later_steps = goes_deeper};
  }
  const Round last{.depth = depth_, .completes_depth = true, .starts_step = false};
  begin_next_depth();
  return last;
}

std::optional<Proposal> ExhaustiveSearch::propose(std::uint64_t position) const {
  const TreeNode& node = round_[position];
  const bool is_parent = phase_ == Phase::adding_faults;
  const SearchSpace& space = spaces_[node.schedule];
  return Proposal{space.base.seed, node.rank(),
                  !is_parent && (node.root + node.family + node.ordinal) % kRerunEvery == 0,
                  space.case_of(node.placement),
                  is_parent || std::ranges::any_of(node.placement.plan, is_open_wait)};
}

std::vector<Placement> ExhaustiveSearch::examine(std::uint64_t position, const Run& run) const {
  const Placement& placement = round_[position].placement;
  const SearchSpace& space = spaces_[round_[position].schedule];
  if (phase_ == Phase::adding_faults) return next_strikes(space, placement, run);
  return std::ranges::any_of(placement.plan, is_open_wait) ? next_releases(space, placement, run)
                                                           : std::vector<Placement>{};
}

void ExhaustiveSearch::observe(Results results) {
  if (phase_ == Phase::fault_free) {
    phase_ = results.size() < spaces_.size() ? Phase::over : Phase::judging;
    if (phase_ == Phase::over) return;
    // They are made in this process only now that they are known to end.
    for (SearchSpace& space : spaces_) {
      space = SearchSpace::of(workload_, space.base.seed);
      std::erase_if(space.fault_surface.victims, [&](const Victims& each) {
        return !options_.victims.empty() && each.role != options_.victims;
      });
    }
  }
  round_ = children_in(std::move(results));
  if (phase_ != Phase::adding_faults) return;
  for (TreeNode& child : round_) {
    child.releases = 0;
    if (++child.depth == 1) child.root = std::exchange(child.ordinal, 0);
  }
  std::erase_if(round_, [&](const TreeNode& child) { return !shard_.owns(child.root); });
}

std::vector<ExhaustiveSearch::TreeNode> ExhaustiveSearch::children_in(Results results) const {
  std::vector<TreeNode> children;
  for (auto& [position, placements] : results) {
    const TreeNode& parent = round_[position];
    for (Placement& placement : placements) {
      const bool follows_sibling = !children.empty() && children.back().root == parent.root &&
                                   children.back().family == parent.family;
      children.push_back({std::move(placement), parent.depth, parent.releases + 1, parent.root,
                          parent.family, follows_sibling ? children.back().ordinal + 1 : 0,
                          parent.schedule});
    }
  }
  return children;
}

void ExhaustiveSearch::begin_next_depth() {
  if (++depth_ > options_.faults) phase_ = Phase::over;
  parents_ = std::exchange(next_parents_, {});
  parents_done_ = 0;
  std::ranges::sort(parents_, {},
                    [](const TreeNode& each) { return std::pair(each.root, each.rank()); });
  for (std::size_t i = 0; i < parents_.size(); ++i)
    parents_[i].family =
        i > 0 && parents_[i - 1].root == parents_[i].root ? parents_[i - 1].family + 1 : 0;
}

}  // namespace revenant::faults
