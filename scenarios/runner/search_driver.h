#pragma once

#include "scenarios/runner/isolation.h"
#include "scenarios/runner/pool.h"
#include "scenarios/runner/searches.h"
#include "scenarios/runner/wire.h"

namespace revenant::scenarios {

/// Takes a strategy through its rounds, within its budgets, and keeps its checkpoints.
template <class Feedback>
class SearchDriver {
 public:
  using Results = typename faults::Strategy<Feedback>::Results;

  SearchDriver(faults::Strategy<Feedback>& strategy, const faults::Workload& workload,
               const SweepOptions& options, const CheckpointHooks& checkpoints)
      : strategy_(strategy),
        workload_(workload),
        options_(options),
        checkpoints_(checkpoints),
        done_(checkpoints.resumed.value_or(reports::SearchProgress{})),
        whole_steps_(done_),
        started_(Clock::now() - done_.spent) {}

  /// Makes at most `most_runs`, those of an earlier process included.
  [[nodiscard]] reports::SearchProgress run(std::uint64_t most_runs = UINT64_MAX) && {
    std::uint64_t steps = 0;
    while (const auto round = strategy_.next_round()) {
      if (round->starts_step) end_step(steps++);
      const bool is_repeat = steps <= done_.steps;
      if (is_repeat && !round->feeds_later_steps) {
        strategy_.observe({});
      } else if (!make(*round, is_repeat, is_repeat ? UINT64_MAX : most_runs - done_.visits)) {
        checkpoints_.keep(whole_steps_);
        return std::move(done_);
      }
      // A run that broke gave no feedback, so what would have followed it was not tried.
      if (round->completes_depth && done_.summary.broken_runs == 0) depth(*round).complete = true;
    }
    end_step(steps);
    checkpoints_.keep(whole_steps_);
    return std::move(done_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Batch = std::tuple<reports::Summary, Results>;
  using Kind = faults::Round::Kind;

  /// Returns whether it has made all the runs of `round`.
  bool make(const faults::Round& round, bool is_repeat, std::uint64_t most_runs) {
    const bool is_resumed = round.is_whole_search && checkpoints_.resumed;
    const std::uint64_t wanted = std::min(round.runs, most_runs);
    reports::Summary uncounted;
    reports::Summary& summary =
        is_repeat || round.kind == Kind::uncounted ? uncounted : done_.summary;
    const std::uint64_t runs_before = done_.summary.runs;
    Results results;
    bool has_begun = is_resumed;
    const PoolTasks tasks{
        [&](faults::SeedRange batch, ChildProcess::Progress& progress) {
          return pack(run_batch(round.kind, batch, progress));
        },
        [&](const std::string& reply) {
          auto [more, feedback] = unpack<Batch>(reply);
          summary.merge(more);
          results.merge(feedback);
        },
        [&](std::uint64_t position, const ChildProcess::Death& death) {
          const faults::Proposal lost = strategy_.propose(position).value();
          summary.add({lost.seed, death.kind, death.message, {lost.rank, lost.given}});
        },
        [&] {
          return !done_.summary.has_fatal_run() &&
                 (!std::exchange(has_begun, true) || !is_out_of_time());
        },
        [&](const Ranges& left) {
          options_.on_progress(done_.summary);
          if (round.is_whole_search && is_checkpoint_due()) save(left, true);
        }};
    const Ranges all = wanted == 0 ? Ranges{} : Ranges{{0, wanted}};
    const Ranges left = run_pool(tasks, is_resumed ? done_.left : all,
                                 {options_.jobs, options_.hang_after, options_.interrupted});
    if (round.is_whole_search) save(left, false);
    if (!is_repeat) done_.visits += wanted;
    if (round.depth > 0) depth(round).placements += done_.summary.runs - runs_before;
    const bool is_whole = left.empty() && wanted == round.runs;
    if (is_whole || round.is_whole_search) strategy_.observe(std::move(results));
    return is_whole;
  }

  Batch run_batch(Kind kind, faults::SeedRange batch, ChildProcess::Progress& progress) const {
    reports::Summary summary;
    reports::Summary judged_before;
    Results results;
    for (std::uint64_t position = batch.first; position - batch.first < batch.count; ++position) {
      progress = position;
      const auto proposal = strategy_.propose(position);
      if (!proposal) continue;
      if (kind == Kind::repeated) ++summary.reruns;
      const auto run =
          run_checked(workload_, *proposal, kind == Kind::repeated ? judged_before : summary);
      if (run && !std::is_same_v<Feedback, std::monostate>)
        results[position] = strategy_.examine(position, *run);
    }
    if (kind == Kind::tentative) {
      summary.runs_missing.clear();
      summary.runs_unreleased.clear();
    }
    return {std::move(summary), std::move(results)};
  }

  [[nodiscard]] bool is_out_of_time() const {
    return options_.time_limit && Clock::now() - started_ >= *options_.time_limit;
  }
  [[nodiscard]] bool is_checkpoint_due() const {
    return Clock::now() - kept_ >= CheckpointHooks::kInterval;
  }

  void end_step(std::uint64_t steps) {
    if (steps <= done_.steps) return;
    done_.steps = steps;
    save({}, is_checkpoint_due());
  }

  void save(Ranges left, bool to_disk) {
    done_.left = std::move(left);
    done_.spent = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
    whole_steps_ = done_;
    if (!to_disk) return;
    kept_ = Clock::now();
    checkpoints_.keep(whole_steps_);
  }

  reports::Coverage::Depth& depth(const faults::Round& round) {
    done_.depths.resize(std::max(done_.depths.size(), round.depth));
    return done_.depths[round.depth - 1];
  }

  faults::Strategy<Feedback>& strategy_;
  const faults::Workload& workload_;
  const SweepOptions& options_;
  const CheckpointHooks& checkpoints_;
  reports::SearchProgress done_;
  reports::SearchProgress whole_steps_;  ///< `done_` when it was last fit for a checkpoint.
  Clock::time_point started_;
  Clock::time_point kept_ = Clock::now();
};

}  // namespace revenant::scenarios
