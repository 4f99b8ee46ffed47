#include <algorithm>

#include <nlohmann/json.hpp>

#include "properties/commit/step_judges.h"
#include "scenarios/experiments/subjects.h"
#include "scenarios/experiments/verdict_matrix.h"

namespace revenant::scenarios {
namespace {

/// An attribute holds if no run breaks one of `check`, unless `is_shown_by_breach`.
struct Experiment {
  const char* attribute;
  std::vector<std::string> check;
  std::vector<std::string> faults{};  ///< Each is placed everywhere. With none, seeds are run.
  const char* victims = "";
  const char* policy = R"({"name": "spark", "speculation": false})";
  const char* needed_probe = nullptr;  ///< Without it, the attribute was never put to the test.
  bool only_lasting_damage = false;
  bool is_shown_by_breach = false;
};

std::vector<Experiment> experiments() {
  constexpr const char* kSpeculating =
      R"({"name": "spark", "speculation": true, "straggler_after": "10ms"})";
  constexpr const char* kSpeculated = "attempt refused permission to commit";
  return {{.attribute = "speculative tasks",
           .check = {"complete", "exclusive", "rows"},
           .policy = kSpeculating,
           .needed_probe = kSpeculated,
           .only_lasting_damage = true},
          {.attribute = "recoverable job",
           .check = {"complete", "exclusive", "rows"},
           .faults = {"crash"},
           .victims = "coordinator",
           .policy = R"({"name": "mapreduce"})",
           .needed_probe = "successor recovered a task"},
          {.attribute = "abortable task",
           .check = {"no-zombie"},
           .policy = kSpeculating,
           .needed_probe = kSpeculated,
           .only_lasting_damage = true},
          {.attribute = "abortable job", .check = {"abortable"}, .faults = {"cancel"}},
          {.attribute = "uncommitted task output observable",
           .check = {properties::kShownUncommitted},
           .is_shown_by_breach = true},
          {.attribute = "committed task output observable",
           .check = {properties::kShownBeforeJobCommit},
           .is_shown_by_breach = true},
          {.attribute = "atomic task commit", .check = {properties::kTaskCommitInSteps}},
          {.attribute = "atomic job commit", .check = {properties::kJobCommitInSteps}},
          {.attribute = "partitioned executor resilience",
           .check = {"complete", "exclusive", "continuity"},
           .faults = {"partition", "pause"},
           .victims = "worker"}};
}

Search perform(const CellSearcher& searcher, const Experiment& experiment,
               const std::string& committer, const std::string& names) {
  constexpr faults::SeedRange kSeeds{1, 300};
  const faults::Json policy = faults::Json::parse(experiment.policy);
  const reports::Variant variant{policy["name"], names};
  faults::Json scenario = scenario_for(Subject::new_table, {committer, "s3"}, variant);
  scenario.merge_patch({{"policy", policy},
                        {"check", experiment.check},
                        {"faults", {{"kinds", experiment.faults}}}});
  Search search = experiment.faults.empty()
                      ? searcher.search_seeds(scenario, variant, kSeeds)
                      : searcher.search_placements(scenario, variant, 1, experiment.victims);
  std::erase_if(search.summary.findings, [&](const auto& entry) {
    return experiment.only_lasting_damage && entry.second.permanent_runs == 0;
  });
  return search;
}

reports::Attribute conclude(const CellSearcher& searcher, const Experiment& experiment,
                            const std::string& committer, const std::vector<Search>& searches) {
  reports::Attribute found{committer, experiment.attribute};
  reports::Summary total;
  for (const Search& search : searches) total.merge(search.summary);
  found.runs = total.runs;
  const bool is_tested =
      experiment.needed_probe == nullptr || total.runs_by_probe[experiment.needed_probe] > 0;
  found.holds = is_tested && total.findings.empty() != experiment.is_shown_by_breach;
  if (experiment.faults.empty() && experiment.needed_probe == nullptr) return found;
  std::string stem = committer + '-' + experiment.attribute;
  std::ranges::replace(stem, ' ', '-');
  if (const auto breach = searcher.breach_in(searches, experiment.check, stem, false)) {
    found.case_path = breach->case_path;
    found.page_path = breach->page_path;
  }
  return found;
}

}  // namespace

void add_attributes(const CellSearcher& searcher, const std::string& committer,
                    const std::vector<std::string>& names, reports::Matrix& matrix) {
  std::vector<reports::Attribute> found;
  for (const Experiment& experiment : experiments()) {
    std::vector<Search> searches;
    searches.reserve(names.size());
    for (const std::string& kind : names)
      searches.push_back(perform(searcher, experiment, committer, kind));
    if (searcher.sweep_options.interrupted()) return;
    account_for(searches, committer + " on s3", matrix);
    found.push_back(conclude(searcher, experiment, committer, searches));
  }
  matrix.attributes.insert(matrix.attributes.end(), found.begin(), found.end());
}

}  // namespace revenant::scenarios
