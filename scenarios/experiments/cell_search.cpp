#include "scenarios/experiments/cell_search.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/plan/case_file.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/searches.h"

namespace revenant::scenarios {
namespace {

struct BreachExample {
  const Search* search;
  std::string property;
  reports::Finding finding;

  /// The fewest faults, then one that is known or needs no shrinking, then the worst damage.
  [[nodiscard]] auto rank() const {
    return std::tuple(finding.evidence.faults(), search->kind, finding.permanent_runs == 0,
                      finding.silent_runs == 0);
  }
};

void write_up(const CellSearcher& searcher, const BreachExample& example, const std::string& stem,
              bool may_shrink, reports::Breach& breach) {
  TriageOptions options = searcher.triage_options;
  if (!may_shrink || example.search->kind != Search::Kind::seeds) options.shrink_runs = 0;
  reports::Summary one;
  reports::Finding& finding = one.findings[example.property] = example.finding;
  faults::Json scenario = faults::Json::parse(example.search->scenario);
  scenario["check"] = faults::Json::array({example.property});
  triage(
      one, [&](const std::string& /*text*/) { return searcher.load(scenario); }, options);
  breach.message = finding.message;
  breach.plan = finding.evidence.plan();
  searcher.save(stem, finding.evidence);
  breach.case_path = finding.evidence.case_path;
  breach.page_path = finding.evidence.page_path;
}

}  // namespace

Search CellSearcher::search_seeds(const faults::Json& scenario, const reports::Variant& variant,
                                  faults::SeedRange seeds) const {
  Search search{scenario.dump(), load(scenario), variant};
  SweepOptions options = sweep_options;
  options.seeds = seeds;
  search.summary = sweep(*search.input->build(), options);
  return search;
}

Search CellSearcher::search_placements(const faults::Json& scenario,
                                       const reports::Variant& variant, std::size_t depth,
                                       const std::string& victims) const {
  Search search{scenario.dump(), load(scenario), variant};
  auto [summary, coverage] =
      explore(*search.input->build(), {.faults = depth, .victims = victims}, sweep_options);
  search.summary = std::move(summary);
  search.depth = coverage.is_complete() ? depth : 0;
  search.kind = Search::Kind::placements;
  return search;
}

Search CellSearcher::search_known_case(const KnownCase& known,
                                       const reports::Variant& variant) const {
  const faults::JsonDocument file("a known case", known.text);
  faults::Json scenario = file.root().at("scenario");
  scenario["policy"]["name"] = variant.policy;
  if (variant.names != "own") scenario["committer"]["names"] = variant.names;
  Search search{scenario.dump(), load(scenario), variant};
  search.kind = Search::Kind::known_case;
  const auto workload = search.input->build();

  const faults::Case run =
      faults::read_case(faults::JsonValue(file), workload->inventory().knobs).run;
  search.summary =
      replay(*workload, {.seed = run.seed, .stored = run, .hang_after = sweep_options.hang_after})
          .summary;
  return search;
}

std::optional<reports::Breach> CellSearcher::breach_in(const std::vector<Search>& searches,
                                                       const std::vector<std::string>& properties,
                                                       const std::string& stem,
                                                       bool may_shrink) const {
  reports::Breach breach;
  std::optional<BreachExample> best;
  for (const Search& search : searches) {
    for (const auto& [property, finding] : search.summary.findings) {
      if (std::ranges::find(properties, property) == properties.end()) continue;
      if (std::ranges::find(breach.under, search.variant) == breach.under.end())
        breach.under.push_back(search.variant);
      breach.runs += finding.runs;
      breach.permanent_runs += finding.permanent_runs;
      breach.silent_runs += finding.silent_runs;
      BreachExample example{&search, property, finding};
      if (!best || example.rank() < best->rank()) best = std::move(example);
    }
  }
  if (!best) return std::nullopt;
  write_up(*this, *best, stem, may_shrink, breach);
  return breach;
}

void account_for(const std::vector<Search>& searches, const std::string& subject,
                 reports::Matrix& matrix) {
  for (const Search& search : searches) {
    matrix.digest += search.summary.digest;
    if (search.summary.run_errors.empty()) continue;
    const reports::RunError& first = search.summary.run_errors.front();
    matrix.broken.push_back(fmt::format("{} with the policy {}: {} in {} runs, first: {}", subject,
                                        search.variant.policy, first.kind,
                                        search.summary.broken_runs, first.message));
  }
}

}  // namespace revenant::scenarios
