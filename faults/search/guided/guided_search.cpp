#include "faults/search/guided/guided_search.h"

#include "faults/inject/swarm_config.h"
#include "faults/inject/tolerance_budget.h"
#include "faults/input/bad_input.h"

namespace revenant::faults {
namespace {

/// Effort is counted in events, which unlike CPU time repeat. These cost about as much as so many.
constexpr std::uint64_t kEventsOfABuild = 2000;
constexpr std::uint64_t kEventsOfASetUp = 150;
constexpr std::int64_t kEventsOfAFirstVisit = 3000;
constexpr std::int64_t kEventsOfALaterVisit = 10'000;

/// In percent: the runs of a visit that the swarm gets, and those that the next is derived from.
constexpr std::uint64_t kShareOfTheSwarm = 10;
constexpr std::uint64_t kChainsOn = 50;
constexpr std::uint64_t kChainsOnIfNew = 80;

/// Of the visits to kept cases, in percent. Each is a single run.
constexpr std::uint64_t kShareOfInherited = 95;

constexpr std::uint32_t kRunsOfARareProbe = 8;

}  // namespace

GuidedSearch::GuidedSearch(const ScenarioSupply& supply, sim::Seed seed,
                           std::vector<Specimen> inherited)
    : supply_(supply),
      random_(seed, "guided search"),
      mutator_(seed),
      inherited_(inherited.begin(), inherited.end()) {}

GuidedSearch::Step GuidedSearch::next(sim::Seed seed,
                                      const std::function<void(const std::string&)>& on_build) {
  on_build_ = on_build;
  std::optional<Case> run;
  if (!root_ || events_left_ <= 0) {
    root_.reset();
    tip_.reset();
    run = begin_visit(seed);
  } else if (can_mutate() && (tip_ || !random_.percent(kShareOfTheSwarm))) {
    const Observed& from = tip_ ? *tip_ : *root_;
    run = mutator_.child_of({*subject_->workload, from.run, from.surface, from.behaviours});
  }
  ++runs_;
  return {*subject_->workload, subject_->text, std::move(run)};
}

std::optional<Case> GuidedSearch::begin_visit(sim::Seed seed) {
  // The source that is furthest behind its share of the effort is next.
  const std::array<std::uint64_t, 3> shares{45, supply_.vary ? 10U : 0U, 45};
  source_ = Source::new_scenario;
  for (const Source other : {Source::variant, Source::corpus}) {
    if (!corpus_.empty() && spent_.at(sim::raw(other)) * shares.at(sim::raw(source_)) <
                                spent_.at(sim::raw(source_)) * shares.at(sim::raw(other)))
      source_ = other;
  }
  while (source_ == Source::corpus && !inherited_.empty() && random_.percent(kShareOfInherited)) {
    Specimen specimen = std::move(inherited_.front());
    inherited_.pop_front();
    events_left_ = 0;
    if (try_specimen(specimen)) return std::move(specimen.run);
  }
  events_left_ = source_ == Source::corpus ? kEventsOfALaterVisit : kEventsOfAFirstVisit;
  if (source_ != Source::new_scenario) {
    const Entry& entry = pick_entry();
    subject_ = entry.subject;
    if (source_ == Source::corpus || try_specimen({supply_.vary(subject_->text, seed), entry.run}))
      return entry.run;
    source_ = Source::new_scenario;
  }
  if (supply_.generate || !subject_) build(supply_.generate ? supply_.generate(seed) : "");
  if (has_rare_probe(*subject_->workload)) events_left_ *= 2;
  if (runs_ == 0 || !can_mutate()) return std::nullopt;
  return subject_->workload->choose_without_faults(seed);
}

/// Makes its scenario the subject, unless that is invalid or does not fit its case.
bool GuidedSearch::try_specimen(const Specimen& specimen) {
  try {
    if (!subject_ || specimen.scenario != subject_->text) build(specimen.scenario);
  } catch (const BadInput&) {
    return false;
  }
  const Workload& workload = *subject_->workload;
  const Inventory& inventory = workload.inventory();
  const Case& run = specimen.run.value();
  const auto is_open = [&](const auto& chosen) {
    return std::ranges::count(inventory.knobs, chosen.first) > 0;
  };
  const auto is_drawn = [&](const Fault& fault) {
    return std::ranges::count(inventory.fault_kinds, fault.kind) > 0;
  };
  return can_mutate() && run.profile == inventory.profile &&
         std::ranges::all_of(run.knobs.entries(), is_open) &&
         std::ranges::all_of(run.plan.value(), is_drawn) &&
         is_allowed(run, workload.fault_surface_of(run));
}

void GuidedSearch::build(std::string scenario) {
  spent_.at(sim::raw(source_)) += kEventsOfABuild;
  on_build_(scenario);
  auto workload = supply_.build(scenario);
  ++scenarios_;
  for (const sim::Probe* probe : workload->inventory().probes)
    ++scenarios_with_[Behaviours::of_probe(probe->name())];
  subject_ = std::make_shared<Subject>(Subject{std::move(scenario), std::move(workload)});
}

// The best of a few has a discovery that is still rare, few visits, few events and few faults.
GuidedSearch::Entry& GuidedSearch::pick_entry() {
  constexpr int kCandidates = 12;
  Entry* best = &corpus_.front();
  std::uint64_t lowest = UINT64_MAX;
  for (int i = 0; i < kCandidates; ++i) {
    Entry& entry = corpus_[random_.below(corpus_.size())];
    std::uint64_t rarest = runs_;
    for (const Behaviour each : entry.discoveries)
      rarest = std::min<std::uint64_t>(rarest, runs_with_[each]);
    const std::uint64_t score = (rarest + 4) * (1 + entry.visits) * (entry.events + 1500) *
                                (entry.run.plan->size() + 2) *
                                (has_rare_probe(*entry.subject->workload) ? 1 : 4);
    if (score < lowest) std::tie(best, lowest) = std::pair(&entry, score);
  }
  ++best->visits;
  return *best;
}

/// Whether a probe that few runs have hit is within its reach, and not within that of most others.
bool GuidedSearch::has_rare_probe(const Workload& workload) {
  return std::ranges::any_of(workload.inventory().probes, [&](const sim::Probe* probe) {
    const Behaviour hit = Behaviours::of_probe(probe->name());
    return runs_with_[hit] < kRunsOfARareProbe && 2 * scenarios_with_[hit] <= scenarios_;
  });
}

/// The other profiles say which faults there are.
bool GuidedSearch::can_mutate() const {
  const Profile profile = subject_->workload->inventory().profile;
  return profile == Profile::swarm || profile == Profile::tolerable;
}

GuidedSearch::News GuidedSearch::observe(std::optional<Run> run) {
  // A real program has few events, and its cost is in its processes.
  const bool goes_by_events = run && !run->outcome.history.has_programs;
  const std::uint64_t events = goes_by_events ? run->outcome.history.event_count : kEventsOfABuild;
  spent_.at(sim::raw(source_)) += events + kEventsOfASetUp;
  events_left_ -= static_cast<std::int64_t>(events + kEventsOfASetUp);
  tip_.reset();
  if (!run) return {};
  FaultSurface surface = subject_->workload->fault_surface_of(run->replayable);
  Behaviours behaviours = Behaviours::of(*run, surface);
  News news = count(behaviours);
  // What follows a violation would mostly show it again.
  if (!run->outcome.violations.empty()) return news;
  if (run->plan().empty())
    run->replayable.calm =
        choose_calm(run->replayable.seed, run->outcome.played_for, surface, false);
  const bool is_new = !news.discoveries.empty();
  if (is_new && can_mutate())
    corpus_.push_back({subject_, run->replayable, news.discoveries, events});
  Observed observed{std::move(*run), std::move(surface), std::move(behaviours)};
  if (!root_)
    root_ = std::move(observed);
  else if (random_.percent(is_new ? kChainsOnIfNew : kChainsOn))
    tip_ = std::move(observed);
  return news;
}

GuidedSearch::News GuidedSearch::count(const Behaviours& behaviours) {
  News news;
  const auto add = [&](Behaviour behaviour) {
    if (std::exchange(last_run_with_[behaviour], runs_) == runs_) return false;
    if (++runs_with_[behaviour] == 1) news.discoveries.push_back(behaviour);
    return runs_with_[behaviour] <= 2;
  };
  std::ranges::copy_if(behaviours.steps, std::back_inserter(news.rare_steps), add);
  std::ranges::for_each(behaviours.orders, add);
  return news;
}

}  // namespace revenant::faults
