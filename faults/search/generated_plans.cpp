#include <algorithm>
#include <map>

#include "faults/inject/swarm_config.h"
#include "faults/search/dice.h"
#include "faults/search/explorer.h"

namespace revenant::faults {
namespace {

using Placements = std::vector<Placement>;

/// Draws a group, and then one of it, so that a large group does not crowd out the small ones.
template <class Key, class Item>
Item one_of_a_group(Dice& dice, const std::map<Key, std::vector<Item>>& groups) {
  return dice.pick(
      std::next(groups.begin(), static_cast<std::ptrdiff_t>(dice.below(groups.size())))->second);
}

/// The points from `first` on, by what goes on at them: the operation, and the scope without its
/// numbers. So the one call of a job commit counts as much as all the reads of all attempts.
std::map<std::string, std::vector<std::size_t>> points_by_step_kind(const Run& run,
                                                                    std::size_t first,
                                                                    bool only_writes) {
  const sim::History& history = run.outcome.history;
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t i = first; i < run.points_before_calm; ++i) {
    const sim::Operation& operation = *history.points[i].operation;
    if (operation.is(sim::Operation::kBackground) ||
        (only_writes && !operation.is(sim::Operation::kWrites)))
      continue;
    std::string step_kind = history.scopes[raw(history.points[i].scope)];
    std::erase_if(step_kind, [](char letter) { return letter >= '0' && letter <= '9'; });
    groups[step_kind.append(operation.name)].push_back(i);
  }
  return groups;
}

std::optional<Placement> random_strike(Dice& dice, const SearchSpace& space,
                                       const Placement& parent, Run& run) {
  constexpr int kTries = 8;
  const auto points = points_by_step_kind(run, parent.next_point, dice.percent(60));
  const std::size_t end = run.points_before_calm;
  Placements found;
  Placement from = parent;
  for (int tries = 0; found.empty() && tries < kTries && !points.empty(); ++tries) {
    from.next_point = one_of_a_group(dice, points);
    run.points_before_calm = from.next_point + 1;
    found = next_strikes(space, from, run);
  }
  run.points_before_calm = end;
  // Recovery is what is under test, and a pause makes the best zombies.
  const std::size_t aim = dice.below(10);
  std::map<FaultKind, Placements> kinds;
  for (const Placement& each : found) {
    const FaultKind kind = each.plan.back().kind;
    const bool is_on_call = info(kind).target > FaultKindInfo::Target::job;
    if (aim < 3 ? kind == FaultKind::pause
                : (aim < 6 ? can_lose_host(kind) : aim == 9 || is_on_call))
      kinds[kind].push_back(each);
  }
  if (!kinds.empty()) return one_of_a_group(dice, kinds);
  return found.empty() ? std::nullopt : std::optional(dice.pick(found));
}

/// `releases` are in the order of time. Half the draws come just after a time-out, when the sleeper
/// has been given up and its replacement has hardly begun.
Placement random_release(Dice& dice, const Placements& releases) {
  constexpr std::size_t kSoon = 8;
  std::vector<std::size_t> time_outs;
  for (std::size_t i = 0; i < releases.size(); ++i) {
    if (releases[i].plan.back().until.after) time_outs.push_back(i);
  }
  if (time_outs.empty() || dice.percent(50)) return dice.pick(releases);
  const std::size_t first = dice.percent(60) ? time_outs.back() : dice.pick(time_outs);
  return releases[dice.between(first, std::min(first + kSoon, releases.size() - 1))];
}

class GeneratedPlans final : public Workload {
 public:
  explicit GeneratedPlans(std::shared_ptr<const Workload> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] const Inventory& inventory() const override { return inner_->inventory(); }
  [[nodiscard]] FaultSurface fault_surface_of(const Case& chosen) const override {
    return inner_->fault_surface_of(chosen);
  }
  [[nodiscard]] Run run(const Case& chosen, sim::Recording recording,
                        const RunHooks& hooks) const override {
    return inner_->run(chosen, recording, hooks);
  }

  [[nodiscard]] Case choose(sim::Seed seed, const RunHooks& hooks) const override {
    SearchSpace space{inner_->choose(seed, hooks), {}, inventory().fault_kinds, {}};
    space.base.profile = Profile::plan;
    space.fault_surface = fault_surface_of(space.base);
    space.fault_surface.commit_messages.clear();
    Placement placement;
    const auto rehearse = [&] {
      return run(space.case_of(placement), sim::Recording::full, hooks);
    };
    Run latest = rehearse();
    space.fault_free = latest.outcome.history;
    Dice::roll(seed, "plan", [&](Dice& dice) {
      for (std::size_t steps = dice.between(2, 4); steps > 0; --steps) {
        const Placements releases =
            dice.percent(70) ? next_releases(space, placement, latest) : Placements{};
        const auto next = releases.empty() ? random_strike(dice, space, placement, latest)
                                           : random_release(dice, releases);
        if (!next) return;
        placement = *next;
        if (steps > 1) latest = rehearse();
      }
    });
    return space.case_of(placement);
  }

 private:
  std::shared_ptr<const Workload> inner_;
};

class WithGeneratedPlans final : public Input {
 public:
  explicit WithGeneratedPlans(std::shared_ptr<const Input> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] std::shared_ptr<const Workload> build() const override {
    return std::make_shared<GeneratedPlans>(inner_->build());
  }
  [[nodiscard]] std::shared_ptr<const Input> smaller(std::size_t position) const override {
    return inner_->smaller(position);
  }
  [[nodiscard]] std::optional<std::string> text() const override { return inner_->text(); }

 private:
  std::shared_ptr<const Input> inner_;
};

}  // namespace

std::shared_ptr<const Input> with_generated_plans(std::shared_ptr<const Input> input) {
  return std::make_shared<WithGeneratedPlans>(std::move(input));
}

}  // namespace revenant::faults
