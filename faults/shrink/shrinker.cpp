#include "faults/shrink/shrinker.h"

#include <algorithm>
#include <deque>

#include "faults/shrink/fault_variants.h"
#include "faults/shrink/stabilizing.h"
#include "faults/workload/trial.h"

namespace revenant::faults {
namespace {

/// How often a smaller reproducer that missed a point is tried with its faults moved.
constexpr std::size_t kMostRelocations = 5;

/// A case with more faults than this is worth some hundred runs more.
constexpr std::size_t kFewFaults = 3;

/// A job that retries for ever makes very long runs, so each counts once more for so many events.
constexpr std::uint64_t kEventsOfALivelockRun = 10'000;

template <class Item>
std::vector<Item> without(std::vector<Item> items, std::size_t first, std::size_t count = 1) {
  const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
  items.erase(begin, begin + static_cast<std::ptrdiff_t>(std::min(count, items.size() - first)));
  return items;
}

/// Offers `take` the list `current()` without all its items, each half, and so on to each one.
template <class Current, class Take>
void thin_out(const Current& current, const Take& take) {
  for (std::size_t run = std::bit_ceil(current().size()); run > 0; run /= 2) {
    for (std::size_t first = 0; first < current().size();) {
      if (!take(without(current(), first, run))) first += run;
    }
  }
}

class Shrinker {
 public:
  Shrinker(const Reproducer& failing, const Symptom& symptom, const ShrinkOptions& options)
      : symptom_(symptom),
        options_(options),
        best_(failing),
        must_stay_tolerable_(symptom.kind == properties::kLive &&
                             demands_success(failing.run.profile)) {
    shrinkage_.faults_before = plan().size();
    shrinkage_.operations_before = failing.input->operations();
  }

  std::optional<Shrunk> run() {
    // Smaller clusters and other faults are outside what a profile promises to survive.
    if (!must_stay_tolerable_) best_.run.profile = Profile::plan;
    const Verdict first = probe(best_);
    if (!symptom_.shows_in(first)) return std::nullopt;
    adopt(best_, first);
    reduce();
    if (plan().size() > kFewFaults && trade_faults_for_a_wait()) reduce();
    // A case that needs less luck may shrink further.
    if (steady() && reduce()) steady();
    prove_minimal();
    shrinkage_.operations = best_.input->operations();
    return Shrunk{best_, verdict_, shrinkage_};
  }

 private:
  [[nodiscard]] const Plan& plan() const { return *best_.run.plan; }

  /// Returns whether anything gave.
  bool reduce() {
    const std::uint64_t at_first = steps_;
    for (std::uint64_t before = 0; std::exchange(before, steps_) != steps_;) {
      reduce_faults();
      reduce_choices();
      reduce_input();
    }
    if (storable_ && !best_.input->text()) std::tie(best_, verdict_) = *storable_;
    return steps_ != at_first;
  }

  void reduce_faults() {
    thin_out([&] { return plan(); }, [&](Plan fewer) { return try_plan(std::move(fewer)); });
    if (must_stay_tolerable_) return;
    for (std::size_t i = 0; plan().size() > 1 && i < plan().size(); ++i) {
      for (const Fault& alone : stand_ins(plan()[i])) {
        if (try_plan({alone})) break;
      }
    }
    for (std::size_t i = 0; i < plan().size();) {
      if (!simplify(i)) ++i;
    }
  }

  bool trade_faults_for_a_wait() {
    if (must_stay_tolerable_) return false;
    const std::vector<Plan> plans = with_one_wait(plan());
    return std::ranges::any_of(plans, [&](const Plan& other) {
      Reproducer candidate = best_;
      candidate.run.plan = other;
      return attempt(candidate, 0);
    });
  }

  bool simplify(std::size_t index) {
    for (const Fault& form : simpler_forms(plan()[index])) {
      Reproducer candidate = best_;
      (*candidate.run.plan)[index] = form;
      if (attempt(candidate, 0)) return true;
    }
    return false;
  }

  void reduce_choices() {
    thin_out([&] { return best_.run.knobs.entries(); },
             [&](const std::vector<sim::KnobValues::Entry>& fewer) {
               Reproducer candidate = best_;
               candidate.run.knobs = {};
               for (const auto& [knob, value] : fewer) candidate.run.knobs.set(*knob, value);
               return attempt(candidate);
             });
    Reproducer candidate = best_;
    candidate.run.calm = default_calm(plan());
    if (!must_stay_tolerable_ && candidate.run.calm != best_.run.calm) attempt(candidate, 0);
  }

  // After a success the same position holds the next thing to try.
  void reduce_input() {
    for (std::size_t position = 0; can_run(plan().size());) {
      const auto smaller = best_.input->smaller(position);
      if (smaller == nullptr) return;
      if (!attempt({smaller, best_.run})) ++position;
    }
  }

  /// Returns whether a fault has moved.
  bool steady() {
    may_stand_for_a_race_ = may_stand_for_a_race_ || plan().empty();
    const std::uint64_t spent = spent_ + plan().size();
    const Stabilized stabilized = stabilize_faults(
        best_, verdict_, !must_stay_tolerable_,
        [&](const Verdict& verdict) { return is_same_failure(verdict); },
        {[&](const Reproducer& reproducer) { return probe(reproducer); },
         options_.most_runs - std::min(spent, options_.most_runs),
         [&] { return spent_ + plan().size() >= options_.most_runs || options_.interrupted(); }});
    const bool has_moved = stabilized.reproducer.run.plan != plan();
    if (has_moved && plan().empty()) shrinkage_.needs_no_fault = true;
    if (has_moved) adopt(stabilized.reproducer, stabilized.verdict);
    shrinkage_.timings = stabilized.timings;
    return has_moved;
  }

  void prove_minimal() {
    Minimality found = Minimality::passes;
    for (std::size_t i = 0; i < plan().size(); ++i) {
      if (!can_run(0)) return;
      Reproducer candidate = best_;
      candidate.run.plan = without(plan(), i);
      const Verdict verdict = probe(candidate);
      if (symptom_.shows_in(verdict)) {
        adopt(candidate, verdict);
        return prove_minimal();
      }
      if (!verdict.failures.empty()) found = Minimality::breaks_other;
    }
    shrinkage_.minimality = found;
  }

  bool try_plan(Plan other) {
    Reproducer candidate = best_;
    candidate.run.plan = std::move(other);
    return attempt(candidate);
  }

  /// Adopts `candidate` if it fails as it should, as it is or with its faults moved.
  bool attempt(Reproducer candidate, std::size_t moves = kMostRelocations) {
    std::deque<Plan> plans{*candidate.run.plan};
    // The runs for the proof are kept back.
    for (std::size_t tries = 0; tries <= moves && !plans.empty() && can_run(plan().size());
         ++tries) {
      candidate.run.plan = std::move(plans.front());
      plans.pop_front();
      const Verdict verdict = probe(candidate);
      if (is_same_failure(verdict)) {
        adopt(candidate, verdict);
        return true;
      }
      if (must_stay_tolerable_) break;
      const std::vector<Plan> moved = relocations(*candidate.run.plan, verdict);
      plans.insert(plans.begin(), moved.begin(), moved.end());
    }
    return false;
  }

  // A new breach of `live` may only say that the scenario's expectations no longer fit its data,
  // and would keep the case failing after a fix.
  [[nodiscard]] bool is_same_failure(const Verdict& verdict) const {
    const std::string live(properties::kLive);
    if (verdict.failures.contains(live) && !verdict_.failures.contains(live)) return false;
    // An end that never comes would only mislead.
    if (verdict.unreleased.size() > verdict_.unreleased.size()) return false;
    if (!symptom_.shows_in(verdict)) return false;
    // A pause that stands for a race must not break the property in a way of its own.
    if (may_stand_for_a_race_ && !symptom_.is_worded_alike(verdict, verdict_)) return false;
    return !must_stay_tolerable_ || plan().empty() || verdict.tolerance == verdict_.tolerance;
  }

  /// What had no effect on the run is dropped without another.
  void adopt(Reproducer candidate, const Verdict& verdict) {
    Plan& faults = *candidate.run.plan;
    std::size_t dropped = 0;
    for (const std::size_t index : verdict.unreached) faults = without(faults, index - dropped++);
    if (candidate.input != best_.input && !candidate.input->text() && best_.input->text())
      storable_.emplace(best_, verdict_);
    best_ = std::move(candidate);
    verdict_ = verdict;
    shrinkage_.timings.reset();
    ++steps_;
  }

  bool can_run(std::uint64_t kept_back) {
    const bool can = spent_ + kept_back < options_.most_runs && !options_.interrupted();
    shrinkage_.cut_short = shrinkage_.cut_short || !can;
    return can;
  }

  Verdict probe(const Reproducer& reproducer) {
    ++shrinkage_.runs;
    Verdict verdict = options_.probe(reproducer);
    spent_ += 1 + (symptom_.kind == properties::kLive ? verdict.events / kEventsOfALivelockRun : 0);
    return verdict;
  }

  const Symptom& symptom_;
  const ShrinkOptions& options_;
  Reproducer best_;
  Verdict verdict_;
  std::optional<std::pair<Reproducer, Verdict>> storable_;
  bool must_stay_tolerable_;
  bool may_stand_for_a_race_ = false;  ///< Any fault from now on does.
  std::uint64_t steps_ = 0;
  std::uint64_t spent_ = 0;  ///< Of the budget.
  Shrinkage shrinkage_;
};

}  // namespace

std::optional<Shrunk> shrink(const Reproducer& failing, const Symptom& symptom,
                             const ShrinkOptions& options) {
  return Shrinker(failing, symptom, options).run();
}

}  // namespace revenant::faults
