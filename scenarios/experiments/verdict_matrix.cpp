#include "scenarios/experiments/verdict_matrix.h"

#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/protocol/facts.h"
#include "properties/built_in.h"
#include "scenarios/experiments/confirmed_models.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {
namespace {

using NameList = std::vector<std::string>;

reports::CommitCost cost_in(const sim::History& history, std::size_t files) {
  reports::CommitCost cost{.files = files, .usage = history.usage};
  std::map<model::AttemptId, sim::Instant> finished;
  properties::Measure task_commits;
  sim::Instant last_acceptance;
  for (const sim::Record& record : history.records) {
    const auto* fact = record.fact<model::Fact>();
    if (std::get_if<model::JobEnded>(fact) != nullptr)
      cost.job_commit = record.time - last_acceptance;
    const auto* step = std::get_if<model::AttemptFact>(fact);
    if (step == nullptr) continue;
    if (step->step == model::AttemptStep::finished) finished[step->attempt] = record.time;
    if (step->step != model::AttemptStep::accepted) continue;
    last_acceptance = record.time;
    task_commits.add(record.time - finished.at(step->attempt));
  }
  cost.task_commit = task_commits.total / std::max<std::int64_t>(1, std::ssize(finished));
  return cost;
}

engine::CommitPolicy policy_of(const reports::Variant& variant) {
  return static_cast<engine::CommitPolicy>(std::ranges::find(engine::kPolicyNames, variant.policy) -
                                           engine::kPolicyNames.begin());
}

class RowSearch {
 public:
  RowSearch(const CellSearcher& searcher, const Pairing& pairing, const engine::CommitterType& type,
            const std::vector<reports::Variant>& variants, const MatrixBudget& budget,
            reports::Matrix& matrix)
      : row{pairing.committer, pairing.store, variants},
        searcher_(searcher),
        pairing_(pairing),
        type_(type),
        budget_(budget),
        matrix_(matrix) {}

  void judge_properties(const NameList& properties) {
    std::vector subjects{Subject::new_table};
    if (conflict_mode() != "fail") subjects.push_back(Subject::insert);
    const auto searches = search(subjects, Subject::one_unit, {{"check", properties}});
    for (const std::string& property : properties)
      confirm(add_cell(property, {property}, searches, true), false);
    reports::Summary all;
    for (const Search& each : searches) all.merge(each.summary);
    row.jobs_succeeded = all.jobs_succeeded;
    row.jobs_failed = all.jobs_failed;
    row.faults_struck = all.faults_struck;
    for (const auto& [probe, runs] : all.runs_by_probe) {
      if (runs == 0) row.never_hit.push_back(probe);
    }
  }

  // A case of a condition is not shrunk, since that may trade its faults for others.
  void judge_conditions() {
    const bool can_lag = capabilities(sim::store_named(pairing_.store)).is_eventually_consistent;
    const auto only = [](const NameList& kinds) {
      return faults::Json{{"check", {"complete", "exclusive", "rows"}},
                          {"policy", {{"speculation", false}}},
                          {"faults", {{"kinds", kinds}}}};
    };
    const auto calm = search({Subject::neighbours}, std::nullopt, only({}));
    const Subject read = Subject::read_afterwards;
    // Where nothing lags, the condition leaves no fault at all.
    const auto stale = can_lag ? search({read}, read, only({"stale-list"})) : calm;
    const std::string no_lag = can_lag ? "" : "nothing lags on this store";
    add_cell("consistent", {"complete", "exclusive"}, stale, false).vacuous_because = no_lag;
    add_cell("following-query", {"rows"}, stale, false).vacuous_because = no_lag;
    add_cell("concurrent", {"complete", "exclusive"}, calm, false);
    if (conflict_mode() != "append") {
      add_cell("same-table", {}, calm, false).vacuous_because = "this conflict mode never appends";
      return;
    }
    const NameList harms{"complete", "exclusive", "durable", "rows", "live"};
    faults::Json sharing = only({});
    sharing["check"] = harms;
    add_cell("same-table", harms, search({Subject::same_table}, std::nullopt, sharing), false);
  }

  void judge_overwrite(const std::string& name, const char* mode) {
    const NameList harms{"durable", "rows"};
    const faults::Json changes{{"sql", "INSERT OVERWRITE TABLE dataset1 SELECT * FROM events"},
                               {"settings", {{"spark.sql.sources.partitionOverwriteMode", mode}}},
                               {"check", harms}};
    std::string refusal;
    std::erase_if(variants_, [&](const reports::Variant& variant) {
      const std::string obstacle = type_.traits.obstacle_to_overwrite(
          {.is_dynamic = mode == std::string_view("DYNAMIC"), .policy = policy_of(variant)});
      if (refusal.empty()) refusal = obstacle;
      return !obstacle.empty();
    });
    if (variants_.empty())
      row.cells.push_back({.property = name, .vacuous_because = refusal});
    else
      confirm(
          add_cell(name, harms, search({Subject::insert}, Subject::small_insert, changes), true),
          true);
    variants_ = row.variants;
  }

  void measure_costs() {
    for (const std::size_t files : {10U, 100U, 1000U}) {
      const auto workload =
          searcher_.load(many_files_scenario(files, pairing_, row.variants.front()))->build();
      const faults::Run run = workload->run(workload->choose(sim::Seed{1}), sim::Recording::brief);
      if (run.outcome.jobs_succeeded > 0) row.costs.push_back(cost_in(run.outcome.history, files));
    }
  }

  reports::MatrixRow row;

 private:
  void confirm(reports::Cell& cell, bool is_overwrite) const {
    const auto* model =
        std::ranges::find(kConfirmedModels, row.committer, &ConfirmedModel::committer);
    cell.is_confirmed = row.store == "hdfs" && model != kConfirmedModels.end() &&
                        (!is_overwrite || model->with_overwrites) &&
                        cell.verdict() != reports::Verdict::not_tested &&
                        (!cell.breach || cell.breach->plan.size() <= 1);
  }

  /// The user may have pinned one.
  [[nodiscard]] std::string conflict_mode() const {
    const auto input =
        searcher_.load(scenario_for(Subject::one_unit, pairing_, row.variants.front()));
    return faults::Json::parse(input->text().value())["committer"].value("conflict", "append");
  }

  /// Seeds for each of `subjects`, and placements for `explored`.
  std::vector<Search> search(const std::vector<Subject>& subjects, std::optional<Subject> explored,
                             const faults::Json& changes) {
    const std::uint64_t shares = subjects.size() * variants_.size();
    faults::SeedRange seeds{1, (budget_.seeds + shares - 1) / shares};
    std::vector<Search> searches;
    for (const reports::Variant& variant : variants_) {
      const auto scenario = [&](Subject subject) {
        faults::Json json = scenario_for(subject, pairing_, variant);
        json.merge_patch(changes);
        return json;
      };
      if (searcher_.sweep_options.interrupted()) return searches;
      for (const Subject subject : subjects) {
        searches.push_back(searcher_.search_seeds(scenario(subject), variant, seeds));
        seeds.first += seeds.count;
      }
      if (explored && budget_.depth > 0)
        searches.push_back(
            searcher_.search_placements(scenario(*explored), variant, budget_.depth));
    }
    account_for(searches, fmt::format("{} on {}", row.committer, row.store), matrix_);
    return searches;
  }

  /// The known cases of the cell `name`, in each variant. They were found where jobs append.
  [[nodiscard]] std::vector<Search> replay_known(const std::string& name) {
    std::vector<Search> searches;
    for (const KnownCase& known : known_) {
      if (known.cell != name || searcher_.sweep_options.interrupted() ||
          conflict_mode() != "append")
        continue;
      for (const reports::Variant& variant : variants_)
        searches.push_back(searcher_.search_known_case(known, variant));
    }
    account_for(searches, fmt::format("a known case of {} on {}", row.committer, row.store),
                matrix_);
    return searches;
  }

  reports::Cell& add_cell(const std::string& name, const NameList& properties,
                          std::vector<Search> searches, bool may_shrink) {
    reports::Cell& cell = row.cells.emplace_back(reports::Cell{name});
    std::optional<std::size_t> depth;
    reports::Reach reach;
    for (const Search& each : searches) {
      const bool is_exhaustive = each.kind == Search::Kind::placements;
      (is_exhaustive ? cell.placements : cell.seeds) +=
          each.summary.runs - each.summary.broken_runs;
      if (is_exhaustive) depth = std::min(depth.value_or(each.depth), each.depth);
      reach.merge(each.summary.reach);
    }
    cell.depth = depth.value_or(0);
    for (Search& known : replay_known(name)) {
      searches.push_back(std::move(known));
      ++cell.known_cases;
    }
    if (searcher_.sweep_options.interrupted()) return cell;
    cell.breach = searcher_.breach_in(
        searches, properties, fmt::format("{}-{}-{}", row.committer, row.store, name), may_shrink);
    if (!cell.breach && !properties.empty() &&
        std::ranges::none_of(properties,
                             [&](const std::string& each) { return reach.runs_testing(each) > 0; }))
      cell.untested_because = properties::property_named(properties.front()).untested_if;
    return cell;
  }

  const CellSearcher& searcher_;
  const Pairing& pairing_;
  const engine::CommitterType& type_;
  const MatrixBudget& budget_;
  reports::Matrix& matrix_;
  std::vector<reports::Variant> variants_ = row.variants;  ///< Those of the cell in hand.
  std::vector<KnownCase> known_ = known_cases_of(pairing_);
};

}  // namespace

void add_matrix_row(const CellSearcher& searcher, const Pairing& pairing,
                    const engine::CommitterType& type,
                    const std::vector<reports::Variant>& variants, const NameList& properties,
                    const MatrixBudget& budget, reports::Matrix& matrix) {
  const std::size_t broken_before = matrix.broken.size();
  RowSearch search(searcher, pairing, type, variants, budget, matrix);
  search.judge_properties(properties);
  search.judge_conditions();
  search.judge_overwrite("static-overwrite", "STATIC");
  search.judge_overwrite("dynamic-overwrite", "DYNAMIC");
  if (searcher.sweep_options.interrupted()) return;
  // These runs are made in this process, so only of a committer that has not broken any.
  if (matrix.broken.size() == broken_before) search.measure_costs();
  matrix.rows.push_back(std::move(search.row));
}

}  // namespace revenant::scenarios
