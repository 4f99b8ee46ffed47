#include "reports/results/reach.h"

namespace revenant::reports {

void count(Counts& counts, std::string_view name, std::uint64_t times) {
  auto entry = counts.find(name);
  if (entry == counts.end()) entry = counts.emplace(name, 0).first;
  entry->second += times;
}

void add_counts(Counts& counts, const Counts& more) {
  for (const auto& [name, times] : more) count(counts, name, times);
}

void StatementTally::merge(const StatementTally& other) {
  succeeded += other.succeeded;
  failed_as_expected += other.failed_as_expected;
  add_counts(failures, other.failures);
}

void Reach::add(const properties::Outcome& outcome) {
  constexpr std::size_t kMostCaveats = 20;
  node_changes = std::max(node_changes, outcome.node_changes);
  for (const std::string& property : outcome.tested) count(runs_by_property, property, 1);
  for (const std::string& caveat : outcome.history.caveats) {
    if (runs_by_caveat.size() < kMostCaveats || runs_by_caveat.contains(caveat))
      count(runs_by_caveat, caveat, 1);
  }
  state_out_of_reach = std::max(state_out_of_reach, outcome.history.state_out_of_reach);
  for (const std::string& finding : outcome.known_findings)
    count(runs_by_known_finding, finding, 1);
  for (const auto& [step, failure] : outcome.operation_ends) {
    StatementTally& tally = operations[step];
    if (failure.empty())
      ++tally.succeeded;
    else
      count(tally.failures, failure, 1);
  }
  for (const properties::JobEnd& job : outcome.job_ends) {
    rows += job.rows;
    files += job.files;
    statements.resize(std::max(statements.size(), job.position + 1));
    StatementTally& tally = statements[job.position];
    tally.succeeded += job.succeeded ? 1 : 0;
    tally.failed_as_expected += job.failed_as_expected ? 1 : 0;
    if (!job.failure.empty()) count(tally.failures, job.failure, 1);
  }
}

void Reach::add_active_bug(std::string_view name) {
  if (!has_acted(name))
    active_bugs.emplace(std::lower_bound(active_bugs.begin(), active_bugs.end(), name), name);
}

void Reach::merge(const Reach& other) {
  rows += other.rows;
  files += other.files;
  node_changes = std::max(node_changes, other.node_changes);
  add_counts(runs_by_property, other.runs_by_property);
  add_counts(runs_by_caveat, other.runs_by_caveat);
  add_counts(runs_by_known_finding, other.runs_by_known_finding);
  discovery.merge(other.discovery);
  for (const auto& [step, tally] : other.operations) operations[step].merge(tally);
  state_out_of_reach = std::max(state_out_of_reach, other.state_out_of_reach);
  statements.resize(std::max(statements.size(), other.statements.size()));
  for (std::size_t i = 0; i < other.statements.size(); ++i)
    statements[i].merge(other.statements[i]);
  for (const std::string& bug : other.active_bugs) add_active_bug(bug);
}

}  // namespace revenant::reports
