#include "faults/search/guided/targets.h"

#include <map>

namespace revenant::faults {
namespace {

/// The attacks that a parent admits, for each operation and moment.
class OpenAttacks {
 public:
  /// Each by its position in `attacks()`, with its share.
  using List = std::vector<std::pair<std::uint32_t, std::uint64_t>>;

  OpenAttacks(const Parent& parent, const Attack* only) {
    const bool is_tolerable = parent.run.replayable.profile == Profile::tolerable;
    for (const Attack& attack : attacks()) {
      std::vector<FaultKind>& kinds = admitted_.emplace_back();
      if (only != nullptr && only != &attack) continue;
      if (is_tolerable && attack.manner == Attack::Manner::on_every_try) continue;
      std::ranges::copy_if(attack.kinds, std::back_inserter(kinds),
                           [&](FaultKind kind) { return parent.admits(kind); });
    }
  }

  const List& at(const sim::PassedPoint& point) {
    const auto [entry, is_new] = lists_.try_emplace({point.operation->traits, point.moment});
    for (std::uint32_t i = 0; is_new && i < admitted_.size(); ++i) {
      const Attack& attack = attacks()[i];
      if (std::ranges::any_of(admitted_[i],
                              [&](FaultKind kind) { return attack.fits(kind, point); }))
        entry->second.emplace_back(i, attack.share_at(point));
    }
    return entry->second;
  }

 private:
  std::vector<std::vector<FaultKind>> admitted_;
  std::map<std::pair<unsigned, sim::Moment>, List> lists_;
};

}  // namespace

std::size_t Parent::position_of(const Fault& fault) const {
  const sim::History& history = run.outcome.history;
  const auto found = std::ranges::find_if(history.points, [&](const sim::PassedPoint& each) {
    return each.ordinal == fault.at.ordinal && each.moment == fault.at.moment &&
           each.operation->name == fault.at.operation &&
           history.scopes[raw(each.scope)] == fault.at.scope;
  });
  return static_cast<std::size_t>(found - history.points.begin());
}

bool Parent::admits(FaultKind kind) const {
  return std::ranges::count(workload.inventory().fault_kinds, kind) > 0;
}

WeightedDraw<Target> Targets::of_attacks(const Parent& parent, std::size_t first,
                                         const Filter& allows, sim::Random& random,
                                         const Attack* only) {
  OpenAttacks open(parent, only);
  WeightedDraw<Target> draw;
  for (const Sample& sample : one_of_each(parent, first, allows, random)) {
    const sim::PassedPoint& point = parent.point(sample.point);
    // Neighbours in the table, so that they are fetched together.
    const std::uint32_t call = sim::raw(parent.behaviours.at_points[sample.point].call);
    const std::uint32_t view = sim::raw(sample.behaviour);
    for (const auto& [i, share] : open.at(point))
      offer({sample.point, &attacks()[i], Behaviour{call + i + 1}, Behaviour{view + i + 1}}, share,
            draw);
  }
  return draw;
}

WeightedDraw<Target> Targets::of_ends(const Parent& parent, const Fault& fault, std::size_t first,
                                      const Filter& allows, sim::Random& random) {
  const std::uint64_t purpose =
      sim::mix(sim::raw(fault.kind), parent.point(first - 1).operation->hash);
  WeightedDraw<Target> draw;
  for (const Sample& sample : one_of_each(parent, first, allows, random)) {
    const sim::Operation& operation = *parent.point(sample.point).operation;
    const Behaviour call = parent.behaviours.at_points[sample.point].call;
    offer({sample.point, nullptr, with(call, purpose), with(sample.behaviour, purpose)},
          3 * weight_of(operation), draw);
  }
  return draw;
}

std::vector<Targets::Sample> Targets::one_of_each(const Parent& parent, std::size_t first,
                                                  const Filter& allows, sim::Random& random) {
  const std::size_t view = random.below(Behaviours::kViews);
  std::vector<Sample> samples;
  for (std::size_t i = first; i < parent.behaviours.at_points.size(); ++i) {
    if (allows && !allows(i)) continue;
    const Behaviour behaviour = parent.behaviours.at_points[i].views.at(view);
    if (std::uint32_t& place = sample_of_[behaviour]; place == 0) {
      samples.push_back({i, behaviour});
      place = static_cast<std::uint32_t>(samples.size());
    } else if (random.below(++samples[place - 1].like_points) == 0) {
      samples[place - 1].point = i;
    }
  }
  for (const Sample& sample : samples) sample_of_[sample.behaviour] = 0;
  return samples;
}

// A call's tries count only up to a limit, or they would drown the differences between its views.
// With this weight, the tries of all targets grow in proportion to their shares.
void Targets::offer(Target target, std::uint64_t share, WeightedDraw<Target>& draw) {
  const std::uint64_t tried = 24 + 6 * std::uint64_t{quarter_tries_[target.view]} +
                              std::min(quarter_tries_[target.call], 120U);
  target.worth = (share << 15U) / tried;
  draw.add(target, 1 + share * target.worth * target.worth);
}

}  // namespace revenant::faults
