#include "scenarios/runner/exploration.h"

#include "faults/search/explorer.h"
#include "scenarios/runner/checked_run.h"

namespace revenant::scenarios {
namespace {

using faults::Placement;
using Wave = std::vector<Placement>;

/// The children of so many placements are in memory at a time.
constexpr std::size_t kParentsAtOnce = 16;

/// Goes through the tree in waves, each of which is shared out among the workers.
class Explorer {
 public:
  Explorer(const faults::Workload& workload, const ExploreOptions& options,
           const SweepOptions& pace)
      : workload_(workload), options_(options), pace_(pace) {
    result_.summary.list(workload.vocabulary());
    result_.coverage.depths.resize(options.faults);
  }

  Exploration run() {
    // The run without faults is made here only once it is known to end.
    space_.base = faults::SearchSpace::base_case(options_.seed);
    judge({Placement{}});
    if (is_cut_short_ || result_.summary.broken_runs > 0) return result_;
    space_ = faults::SearchSpace::of(workload_, options_.seed);
    space_.prunes = options_.prunes;
    for (const sim::PassedPoint& point : space_.fault_free.points)
      result_.coverage.points += point.operation->is(sim::Operation::kBackground) ? 0U : 1U;
    result_.coverage.bounds = search_bounds(space_);
    Wave parents{Placement{}};
    for (reports::Coverage::Depth& depth : result_.coverage.depths) {
      const std::uint64_t before = result_.summary.runs;
      parents = deepen(parents, &depth != &result_.coverage.depths.back());
      // A run that broke gave no children.
      depth = {result_.summary.runs - before, !is_cut_short_ && result_.summary.broken_runs == 0};
    }
    return result_;
  }

 private:
  /// Judges every placement with one fault more than one of `parents`.
  Wave deepen(const Wave& parents, bool are_wanted) {
    Wave judged;
    for (std::size_t first = 0; first < parents.size() && !is_cut_short_; first += kParentsAtOnce) {
      Wave wave = strikes_after(
          std::span(parents).subspan(first, std::min(kParentsAtOnce, parents.size() - first)));
      for (; !wave.empty(); wave = judge(wave)) {
        std::copy_if(wave.begin(), wave.end(), std::back_inserter(judged),
                     [&](const Placement& each) { return are_wanted && each.on_commit_path; });
      }
    }
    return judged;
  }

  /// Running a parent again costs less than keeping all its children since it was judged.
  Wave strikes_after(std::span<const Placement> parents) {
    return spread(parents, [&](const Placement& parent, std::uint64_t, reports::Summary& summary) {
      reports::Summary again;
      const auto run =
          run_checked(workload_, {.given = space_.case_of(parent), .in_full = true}, again);
      ++summary.reruns;
      return run ? next_strikes(space_, parent, *run) : Wave{};
    });
  }

  /// Returns the placements in which a wait of one of `wave` ends.
  Wave judge(const Wave& wave) {
    return spread(
        wave, [&](const Placement& placement, std::uint64_t rank, reports::Summary& summary) {
          const bool waits =
              std::any_of(placement.plan.begin(), placement.plan.end(), faults::is_open_wait);
          const auto run = run_checked(
              workload_,
              {options_.seed, rank, rank % kRerunEvery == 0, space_.case_of(placement), waits},
              summary);
          summary.runs_missing.clear();
          summary.runs_unreleased.clear();
          return run && waits ? next_releases(space_, placement, *run) : Wave{};
        });
  }

  Wave spread(
      std::span<const Placement> wave,
      const std::function<Wave(const Placement&, std::uint64_t, reports::Summary&)>& visit) {
    const std::uint64_t first = visits_;
    SweepOptions options = pace_;
    options.seeds = {first, std::min<std::uint64_t>(wave.size(), options_.most_runs - first)};
    if (pace_.time_limit)
      *options.time_limit -=
          std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    if (is_cut_short_) return {};
    options.on_progress = [&](const reports::Summary& /*of_wave*/) {
      pace_.on_progress(result_.summary);
    };
    Parcel parcel =
        run_errands({[&](std::uint64_t rank, Parcel& out) {
                       out.children[rank] = visit(wave[rank - first], rank, out.summary);
                     },
                     [&](std::uint64_t rank) {
                       return reports::Breakage{
                           options_.seed, "", "", {rank, space_.case_of(wave[rank - first])}};
                     }},
                    options);
    result_.summary.merge(parcel.summary);
    visits_ += options.seeds.count;
    is_cut_short_ = parcel.errands_done < wave.size();
    Wave children;
    for (auto& entry : parcel.children)
      std::move(entry.second.begin(), entry.second.end(), std::back_inserter(children));
    return children;
  }

  using Clock = std::chrono::steady_clock;

  const faults::Workload& workload_;
  const ExploreOptions& options_;
  const SweepOptions& pace_;
  Clock::time_point started_ = Clock::now();
  faults::SearchSpace space_;
  Exploration result_;
  std::uint64_t visits_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace

Exploration explore(const faults::Workload& workload, const ExploreOptions& options,
                    const SweepOptions& pace) {
  return Explorer(workload, options, pace).run();
}

}  // namespace revenant::scenarios
