#pragma once

#include <deque>
#include <memory>

#include "faults/search/guided/kept_cases.h"
#include "faults/search/guided/mutator.h"

namespace revenant::faults {

/// Where a search gets its scenarios. Each is JSON text.
struct ScenarioSupply {
  /// May run the code under test. Throws `BadInput`.
  std::function<std::shared_ptr<const Workload>(const std::string& scenario)> build;

  /// These two are unset if there is only one, whose text is empty. A variant may be invalid.
  std::function<std::string(sim::Seed)> generate{};
  std::function<std::string(const std::string& scenario, sim::Seed)> vary{};
};

/// A case with its scenario. Without a case, it is the one that the run's seed stands for.
struct Specimen {
  std::string scenario{};
  std::optional<Case> run{};
};

/// One episode of the search with feedback. It keeps the cases that show a new behaviour, and
/// derives others from them. Each run depends on the episode's seed and the runs before it.
class GuidedSearch {
 public:
  /// The next run to make.
  struct Step {
    const Workload& workload;
    const std::string& scenario;
    std::optional<Case> run;
  };

  using News = KeptCases::News;

  /// `inherited` are run in their order, among the others.
  GuidedSearch(const ScenarioSupply& supply, sim::Seed seed, std::vector<Specimen> inherited);

  /// The run with `seed`, which counts up from the episode's. Each scenario is shown to `on_build`
  /// before it is built, and what building throws passes through.
  [[nodiscard]] Step next(sim::Seed seed, const std::function<void(const std::string&)>& on_build);

  /// Takes the run of the last step, recorded in full; or none, if it broke.
  News observe(std::optional<Run> run);

 private:
  struct Observed {
    Run run;
    FaultSurface surface;
    Behaviours behaviours;
  };

  enum class Source : std::uint8_t { new_scenario, swarm, variant, corpus, rare_probe };
  static constexpr std::size_t kSources = 5;

  [[nodiscard]] std::optional<Case> begin_visit(sim::Seed seed);
  [[nodiscard]] bool go_on(std::optional<Case>& run);
  [[nodiscard]] bool try_specimen(const Specimen& specimen);
  [[nodiscard]] Source next_source() const;
  [[nodiscard]] bool can_mutate() const;
  void build(std::string scenario);

  const ScenarioSupply& supply_;
  sim::Random random_;
  Mutator mutator_;
  std::deque<Specimen> inherited_;
  KeptCases kept_;
  std::array<std::uint64_t, kSources> spent_{};  ///< In events, by `Source`.
  std::function<void(const std::string&)> on_build_;

  /// A visit is a run, and then others that are derived from it in short chains.
  Source source_ = Source::new_scenario;
  std::shared_ptr<const Subject> subject_;
  std::optional<Observed> root_;
  std::optional<Observed> tip_;
  std::int64_t events_left_ = 0;
  bool is_replaying_ = false;  ///< An inherited case, whose visit is that one run.
  int swarm_runs_left_ = 0;    ///< A visit of the swarm derives nothing either.

  /// Of recent children. Their ratio turns the worth of a child into more events for its visit.
  std::uint64_t recent_worth_ = 1;
  std::uint64_t recent_events_ = 0;
};

}  // namespace revenant::faults
