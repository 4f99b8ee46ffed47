#include "faults/search/guided/kept_cases.h"

#include "faults/search/guided/weighted_draw.h"

namespace revenant::faults {

constexpr std::uint64_t kRunsToAHitOfARareProbe = 300;

KeptCases::News KeptCases::count(const Behaviours& behaviours) {
  ++runs_;
  News news;
  const auto add = [&](Behaviour behaviour) {
    if (std::exchange(last_run_with_[behaviour], runs_) == runs_) return false;
    if (++runs_with_[behaviour] == 1) news.discoveries.push_back(behaviour);
    return runs_with_[behaviour] <= 2;
  };
  std::ranges::copy_if(behaviours.steps, std::back_inserter(news.rare_steps), add);
  return news;
}

bool KeptCases::is_rare(Behaviour probe) {
  return std::uint64_t{runs_with_[probe]} * kRunsToAHitOfARareProbe < runs_;
}

void KeptCases::offer(Entry entry) {
  std::vector<Behaviour> rare;
  std::ranges::copy_if(entry.probes, std::back_inserter(rare),
                       [&](Behaviour probe) { return runs_with_[probe] == 1 || is_rare(probe); });
  if (entry.discoveries.empty() && rare.empty()) return;
  for (const Behaviour probe : rare) leads_[probe].hit.push_back(entries_.size());
  for (const sim::Probe* each : entry.subject->workload->inventory().probes) {
    const Behaviour probe = Behaviours::of_probe(each->name());
    if (runs_with_[probe] == 0) leads_[probe].within_reach.push_back(entries_.size());
  }
  entries_.push_back(std::move(entry));
}

// The best has a merit that is still rare, few visits, a low cost and few faults.
template <class Draw>
const KeptCases::Entry& KeptCases::pick(std::vector<Behaviour> Entry::*merits, int candidates,
                                        const Draw& draw) {
  Entry* best = &entries_.front();
  std::uint64_t lowest = UINT64_MAX;
  for (int i = 0; i < candidates; ++i) {
    Entry& entry = entries_[draw()];
    std::uint64_t rarest = runs_;
    for (const Behaviour each : entry.*merits)
      rarest = std::min<std::uint64_t>(rarest, runs_with_[each]);
    const std::uint64_t score =
        (rarest + 4) * (1 + entry.visits) * (entry.cost + 1500) * (entry.run.plan->size() + 2);
    if (score < lowest) std::tie(best, lowest) = std::pair(&entry, score);
  }
  ++best->visits;
  return *best;
}

const KeptCases::Entry& KeptCases::pick_for_discovery(sim::Random& random) {
  return pick(&Entry::discoveries, 12, [&] { return random.below(entries_.size()); });
}

const KeptCases::Entry* KeptCases::pick_for_probe(sim::Random& random) {
  WeightedDraw<Leads*> draw;
  for (auto& [probe, leads] : leads_) {
    if (!is_rare(probe) || (leads.hit.empty() && leads.within_reach.empty())) continue;
    // Most scenarios have one within reach that only a few can hit, so that is no lead.
    const bool has_lead = !leads.hit.empty() || 2 * leads.within_reach.size() < entries_.size();
    if (has_lead) draw.add(&leads, (1U << 20U) / (2 + runs_with_[probe]) / (4 + leads.visits));
  }
  Leads* leads = draw.draw(random).value_or(nullptr);
  if (leads == nullptr) return nullptr;
  ++leads->visits;
  return &pick(&Entry::probes, 4,
               [&] { return random.pick(leads->hit.empty() ? leads->within_reach : leads->hit); });
}

}  // namespace revenant::faults
