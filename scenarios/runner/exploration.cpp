#include "scenarios/runner/exploration.h"

#include "faults/search/explorer.h"
#include "scenarios/runner/checked_run.h"

namespace revenant::scenarios {
namespace {

using faults::Placement;

/// A placement, and where it is in the tree. That is the same in every shard.
struct TreeNode {
  Placement placement{};
  std::uint64_t depth = 0;     ///< Its faults.
  std::uint64_t releases = 0;  ///< The waits that have ended since its last fault was placed.
  std::uint64_t root = 0;      ///< Numbers the first faults.
  std::uint64_t family = 0;    ///< Numbers, within a root, the parents of this depth.
  std::uint64_t ordinal = 0;   ///< Numbers the nodes that agree in all of the above.

  /// Simpler plans come first.
  [[nodiscard]] std::uint64_t rank() const {
    const std::uint64_t lineage = depth == 1 ? root : (root << 20U) + family;
    return ((depth * 8 + releases) << 59U) + (lineage << 19U) + ordinal;
  }
};

using Wave = std::vector<TreeNode>;
using Broods = std::map<std::uint64_t, std::vector<Placement>>;  ///< By their parents' positions.

/// The children of so many placements are in memory at a time. They make one step of the journal.
constexpr std::size_t kParentsAtOnce = 16;

/// Goes through the tree in waves, each of which is shared out among the workers.
class Explorer {
 public:
  Explorer(const faults::Workload& workload, const ExploreOptions& options,
           const SweepOptions& pace, const Journal& journal)
      : workload_(workload),
        options_(options),
        pace_(pace),
        journal_(journal),
        done_(journal.resumed.value_or(reports::Headway{})),
        started_(Clock::now() - done_.spent) {
    done_.summary.list(workload.vocabulary());
    done_.depths.resize(options.faults);
    whole_steps_ = done_;
  }

  Exploration run() {
    // The run without faults is made here only once it is known to end.
    space_.base = faults::SearchSpace::base_case(options_.seed);
    take_step(true, [&] { judge({TreeNode{}}); });
    reports::Coverage coverage;
    if (!is_cut_short_ && !has_broken_base_) {
      space_ = faults::SearchSpace::of(workload_, options_.seed);
      space_.prunes = options_.prunes;
      for (const sim::PassedPoint& point : space_.fault_free.points)
        coverage.points += point.operation->is(sim::Operation::kBackground) ? 0U : 1U;
      coverage.bounds = search_bounds(space_);
      Wave parents{TreeNode{}};
      for (reports::Coverage::Depth& depth : done_.depths) {
        parents = deepen(parents, &depth != &done_.depths.back());
        // A run that broke gave no children.
        depth.complete = depth.complete || (!is_cut_short_ && done_.summary.broken_runs == 0);
      }
    }
    if (journal_.keep) journal_.keep(whole_steps_);
    coverage.depths = done_.depths;
    return {done_.summary, coverage};
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Visit = std::function<std::vector<Placement>(const TreeNode&, reports::Summary&)>;

  /// A step that the journal has is made again only if what follows needs it, and is not counted.
  void take_step(bool is_needed, const std::function<void()>& step) {
    is_repeating_ = steps_++ < done_.steps;
    if (!is_repeating_ || is_needed) step();
    if (is_repeating_ || is_cut_short_) return;
    done_.steps = steps_;
    done_.spent = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    const bool is_due = done_.spent / Journal::kInterval > whole_steps_.spent / Journal::kInterval;
    whole_steps_ = done_;
    if (is_due && journal_.keep) journal_.keep(whole_steps_);
  }

  /// Judges every placement with one fault more than one of `parents`, and returns those that may
  /// be parents in turn.
  Wave deepen(const Wave& parents, bool are_wanted) {
    Wave judged;
    for (std::size_t first = 0; first < parents.size() && !is_cut_short_; first += kParentsAtOnce) {
      take_step(are_wanted, [&] {
        Wave wave = strikes_after(
            std::span(parents).subspan(first, std::min(kParentsAtOnce, parents.size() - first)));
        for (; !wave.empty(); wave = judge(wave)) {
          std::copy_if(wave.begin(), wave.end(), std::back_inserter(judged), [&](const auto& each) {
            return are_wanted && each.placement.on_commit_path;
          });
        }
      });
    }
    std::sort(judged.begin(), judged.end(), [](const TreeNode& left, const TreeNode& right) {
      return std::pair(left.root, left.rank()) < std::pair(right.root, right.rank());
    });
    for (std::size_t i = 0; i < judged.size(); ++i)
      judged[i].family =
          i > 0 && judged[i - 1].root == judged[i].root ? judged[i - 1].family + 1 : 0;
    return judged;
  }

  /// Running a parent again costs less than keeping all its children since it was judged.
  Wave strikes_after(std::span<const TreeNode> parents) {
    Wave wave = children_of(parents, [&](const TreeNode& parent, reports::Summary& summary) {
      reports::Summary again;
      const auto run = run_checked(
          workload_, {.given = space_.case_of(parent.placement), .in_full = true}, again);
      ++summary.reruns;
      return run ? next_strikes(space_, parent.placement, *run) : std::vector<Placement>{};
    });
    for (TreeNode& child : wave) {
      child.releases = 0;
      if (++child.depth == 1) child.root = std::exchange(child.ordinal, 0);
    }
    std::erase_if(wave, [&](const TreeNode& child) { return !pace_.shard.owns(child.root); });
    return wave;
  }

  /// Returns the placements in which a wait of one of `wave` ends.
  Wave judge(const Wave& wave) {
    return children_of(wave, [&](const TreeNode& node, reports::Summary& summary) {
      const faults::Plan& plan = node.placement.plan;
      const bool waits = std::any_of(plan.begin(), plan.end(), faults::is_open_wait);
      const bool twice = (node.root + node.family + node.ordinal) % kRerunEvery == 0;
      const auto run = run_checked(
          workload_, {options_.seed, node.rank(), twice, space_.case_of(node.placement), waits},
          summary);
      summary.runs_missing.clear();
      summary.runs_unreleased.clear();
      return run && waits ? next_releases(space_, node.placement, *run) : std::vector<Placement>{};
    });
  }

  Wave children_of(std::span<const TreeNode> wave, const Visit& visit) {
    Wave children;
    for (auto& [position, brood] : spread(wave, visit)) {
      const TreeNode& parent = wave[position];
      for (Placement& placement : brood) {
        const bool follows_kin = !children.empty() && children.back().root == parent.root &&
                                 children.back().family == parent.family;
        children.push_back({std::move(placement), parent.depth, parent.releases + 1, parent.root,
                            parent.family, follows_kin ? children.back().ordinal + 1 : 0});
      }
    }
    return children;
  }

  Broods spread(std::span<const TreeNode> wave, const Visit& visit) {
    if (is_cut_short_) return {};
    SweepOptions options = pace_;
    options.seeds = {0, wave.size()};
    if (!is_repeating_)
      options.seeds.count = std::min(options.seeds.count, options_.most_runs - done_.visits);
    if (pace_.time_limit)
      *options.time_limit -=
          std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    options.on_progress = [&](const reports::Summary&) { pace_.on_progress(done_.summary); };
    Parcel parcel = run_errands(
        {[&](std::uint64_t i, Parcel& out) { out.children[i] = visit(wave[i], out.summary); },
         [&](std::uint64_t i) {
           return reports::Breakage{
               options_.seed, "", "", {wave[i].rank(), space_.case_of(wave[i].placement)}};
         }},
        options);
    is_cut_short_ = parcel.errands_done < wave.size();
    count(parcel.summary, wave.front().depth, options.seeds.count);
    return std::move(parcel.children);
  }

  // Every shard makes the run without faults, and the first counts it.
  void count(const reports::Summary& summary, std::uint64_t depth, std::uint64_t visits) {
    if (depth == 0 && summary.broken_runs > 0) has_broken_base_ = true;
    if (is_repeating_) return;
    done_.visits += visits;
    if (depth == 0 && pace_.shard.index != 1) return;
    done_.summary.merge(summary);
    if (depth > 0) done_.depths.at(depth - 1).placements += summary.runs;
  }

  const faults::Workload& workload_;
  const ExploreOptions& options_;
  const SweepOptions& pace_;
  const Journal& journal_;
  reports::Headway done_;
  reports::Headway whole_steps_;  ///< `done_` at the end of the last step that was not cut short.
  Clock::time_point started_;
  faults::SearchSpace space_;
  std::uint64_t steps_ = 0;
  bool is_repeating_ = false;
  bool is_cut_short_ = false;
  bool has_broken_base_ = false;
};

}  // namespace

Exploration explore(const faults::Workload& workload, const ExploreOptions& options,
                    const SweepOptions& pace, const Journal& journal) {
  return Explorer(workload, options, pace, journal).run();
}

}  // namespace revenant::scenarios
