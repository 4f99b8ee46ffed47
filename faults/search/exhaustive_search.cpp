#include "faults/search/exhaustive_search.h"

namespace revenant::faults {

ExhaustiveSearch::ExhaustiveSearch(const Workload& workload, ExploreOptions options, Shard shard)
    : workload_(workload), options_(std::move(options)), shard_(shard) {
  space_.base = SearchSpace::base_case(options_.seed);
}

// A step takes some parents, finds their children, and judges those with every end of their waits.
// Running a parent again costs less than keeping all its children since it was judged.
std::optional<Round> ExhaustiveSearch::next_round() {
  using enum Round::Kind;
  constexpr std::size_t kParentsInAStep = 16;
  if (phase_ == Phase::over) return std::nullopt;
  if (phase_ == Phase::fault_free)
    return Round{
        .runs = 1, .kind = shard_.index == 1 ? tentative : uncounted, .feeds_later_steps = true};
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
  return Proposal{options_.seed, node.rank(),
                  !is_parent && (node.root + node.family + node.ordinal) % kRerunEvery == 0,
                  space_.case_of(node.placement),
                  is_parent || std::ranges::any_of(node.placement.plan, is_open_wait)};
}

std::vector<Placement> ExhaustiveSearch::examine(std::uint64_t position, const Run& run) const {
  const Placement& placement = round_[position].placement;
  if (phase_ == Phase::adding_faults) return next_strikes(space_, placement, run);
  return std::ranges::any_of(placement.plan, is_open_wait) ? next_releases(space_, placement, run)
                                                           : std::vector<Placement>{};
}

void ExhaustiveSearch::observe(Results results) {
  if (phase_ == Phase::fault_free) {
    phase_ = results.empty() ? Phase::over : Phase::judging;
    if (phase_ == Phase::over) return;
    // It is made in this process only now that it is known to end.
    space_ = SearchSpace::of(workload_, options_.seed);
    std::erase_if(space_.fault_surface.victims, [&](const Victims& each) {
      return !options_.victims.empty() && each.role != options_.victims;
    });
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
                          parent.family, follows_sibling ? children.back().ordinal + 1 : 0});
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
