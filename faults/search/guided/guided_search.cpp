#include "faults/search/guided/guided_search.h"

#include "faults/inject/swarm_config.h"
#include "faults/inject/tolerance_budget.h"
#include "faults/input/bad_input.h"

namespace revenant::faults {
namespace {

/// Effort is counted in events, which unlike CPU time repeat. These cost about as much as so many.
constexpr std::uint64_t kEventsOfABuild = 1000;
constexpr std::uint64_t kEventsOfASetUp = 150;

/// What a visit begins with. Its children earn it more.
constexpr std::int64_t kEventsOfAFirstVisit = 1100;
constexpr std::int64_t kEventsOfALaterVisit = 3000;
constexpr std::uint64_t kMostUsualEvents = 3000;

/// They share one rehearsal.
constexpr int kSwarmRunsInARow = 6;

/// In percent: the runs of a visit that the next is derived from.
constexpr std::uint64_t kChainsOn = 25;
constexpr std::uint64_t kChainsOnIfNew = 65;

/// Of the visits to kept cases, in percent. Each is a single run.
constexpr std::uint64_t kShareOfInherited = 95;

/// A real program has few events, and its cost is in its processes.
std::uint64_t cost_of(const Run& run) {
  const sim::History& history = run.outcome.history;
  return history.has_programs ? kEventsOfABuild : history.event_count + kEventsOfASetUp;
}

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
  if (source_ == Source::swarm && --swarm_runs_left_ > 0) {
    root_.reset();
  } else if (source_ == Source::swarm || std::exchange(is_replaying_, false) || !root_ ||
             !go_on(run)) {
    root_.reset();
    tip_.reset();
    mutator_.forget_child();
    run = begin_visit(seed);
  }
  return {*subject_->workload, subject_->text, std::move(run)};
}

/// Whether the visit is worth another run. That is `run`, or else the one of its seed.
bool GuidedSearch::go_on(std::optional<Case>& run) {
  if (!can_mutate()) return events_left_ > 0;
  const Observed& from = tip_ ? *tip_ : *root_;
  Mutator::Child child =
      mutator_.child_of({*subject_->workload, from.run, from.surface, from.behaviours});
  recent_worth_ += child.worth - recent_worth_ / 256;
  if (recent_events_ == 0) recent_events_ = cost_of(from.run);
  // A child of the usual worth earns half the usual cost, so a visit lasts while it tries new
  // things.
  events_left_ += static_cast<std::int64_t>(child.worth * recent_events_ / recent_worth_ / 2);
  // By chance, so that a scenario whose runs cost more than a visit has is not left out for good.
  if (std::cmp_less_equal(events_left_, random_.below(cost_of(from.run)))) return false;
  run = std::move(child.run);
  return true;
}

/// The one that is furthest behind its share of the effort.
GuidedSearch::Source GuidedSearch::next_source() const {
  // Chance hits most probes within some hundred runs. The rest are then sought in one push.
  const bool is_pushing = kept_.runs() > 400 && kept_.runs() < 3000;
  // The swarm draws every kind of fault, and many of one kind in a run, which aiming seldom does.
  const std::array<std::uint64_t, kSources> shares{
      80, supply_.generate ? 12U : 30U, supply_.vary ? 3U : 0U, inherited_.empty() ? 6U : 60U,
      is_pushing ? 46U : 11U};
  std::size_t next = 0;
  for (std::size_t other = 1; other < shares.size() && !kept_.empty(); ++other) {
    if (spent_.at(other) * shares.at(next) < spent_.at(next) * shares.at(other)) next = other;
  }
  return static_cast<Source>(next);
}

std::optional<Case> GuidedSearch::begin_visit(sim::Seed seed) {
  source_ = next_source();
  if (source_ == Source::swarm) {
    swarm_runs_left_ = kSwarmRunsInARow;
    return std::nullopt;
  }
  while (source_ == Source::corpus && !inherited_.empty() && random_.percent(kShareOfInherited)) {
    Specimen specimen = std::move(inherited_.front());
    inherited_.pop_front();
    is_replaying_ = try_specimen(specimen);
    if (is_replaying_) return std::move(specimen.run);
  }
  events_left_ =
      source_ >= Source::corpus || !supply_.generate ? kEventsOfALaterVisit : kEventsOfAFirstVisit;
  if (source_ != Source::new_scenario) {
    const KeptCases::Entry* entry =
        source_ == Source::rare_probe ? kept_.pick_for_probe(random_) : nullptr;
    if (entry != nullptr) events_left_ += 3 * static_cast<std::int64_t>(entry->cost);
    if (entry == nullptr) entry = &kept_.pick_for_discovery(random_);
    subject_ = entry->subject;
    if (source_ != Source::variant ||
        try_specimen({supply_.vary(subject_->text, seed), entry->run}))
      return entry->run;
    source_ = Source::new_scenario;
  }
  const bool is_first = !subject_;
  if (supply_.generate || is_first) build(supply_.generate ? supply_.generate(seed) : "");
  if (is_first || !can_mutate()) return std::nullopt;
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
  subject_ = std::make_shared<Subject>(Subject{std::move(scenario), std::move(workload)});
}

/// The other profiles say which faults there are.
bool GuidedSearch::can_mutate() const {
  const Profile profile = subject_->workload->inventory().profile;
  return profile == Profile::swarm || profile == Profile::tolerable;
}

GuidedSearch::News GuidedSearch::observe(std::optional<Run> run) {
  const std::uint64_t events = run ? cost_of(*run) : kEventsOfABuild;
  spent_.at(sim::raw(source_)) += events;
  if (root_) {
    events_left_ -= static_cast<std::int64_t>(events);
    // One run that goes in circles would otherwise pay for hundreds.
    recent_events_ += std::min(events, kMostUsualEvents) - recent_events_ / 256;
  }
  mutator_.count_tries(run ? run->plan() : Plan{});
  tip_.reset();
  if (!run) return {};
  FaultSurface surface = subject_->workload->fault_surface_of(run->replayable);
  Behaviours behaviours = Behaviours::of(*run, surface);
  News news = kept_.count(behaviours);
  // What follows a violation would mostly show it again.
  if (!run->outcome.violations.empty()) return news;
  if (run->plan().empty())
    run->replayable.calm =
        choose_calm(run->replayable.seed, run->outcome.played_for, surface, false);
  const bool is_new = !news.discoveries.empty();
  if (can_mutate())
    kept_.offer({subject_, run->replayable, news.discoveries, behaviours.probes, events});
  Observed observed{std::move(*run), std::move(surface), std::move(behaviours)};
  if (!root_)
    root_ = std::move(observed);
  else if (random_.percent(is_new ? kChainsOnIfNew : kChainsOn))
    tip_ = std::move(observed);
  return news;
}

}  // namespace revenant::faults
