#include "scenarios/query/run/obligations.h"

#include <algorithm>
#include <set>

#include "model/protocol/facts.h"
#include "properties/core/stored_tables.h"
#include "scenarios/query/run/answers.h"
#include "scenarios/query/run/replacements.h"
#include "sim/kernel/check.h"

namespace revenant::scenarios {
namespace {

properties::Obligation writes_and_reads_of(const engine::JobPlan& plan) {
  properties::Obligation obligation{plan.job, {}, {}};
  for (const engine::Fragment& fragment : plan.fragments) {
    if (const engine::Write* write = fragment.write())
      obligation.writes.push_back({*write->table, fragment.units, fragment.id,
                                   write->is_temporary && plan.retries_every_task});
    for (const engine::TableScan& scan : fragment.scans) {
      sim::check(number(scan.id) == obligation.reads.size(),
                 "scans are numbered in the order of their stages");
      obligation.reads.push_back({scan.table->directory, scan.rule, fragment.units, scan.producer,
                                  scan.table->relation.has_value(),
                                  scan.producer && plan.retries_every_task});
    }
  }
  return obligation;
}

/// By relation. Once a successor runs a job's query again, no predecessor commits it.
std::map<std::string, const model::Manifest*> manifests_opened_in(
    const properties::Records& records) {
  std::map<std::string, const model::Manifest*> manifests;
  model::JobAttempt latest{};
  for (const sim::Record* record : records) {
    const auto* opened = std::get_if<model::RelationOpened>(record->fact<model::Fact>());
    if (opened == nullptr || opened->job_attempt < latest) continue;
    latest = opened->job_attempt;
    manifests[opened->manifest->name] = opened->manifest.get();
  }
  return manifests;
}

}  // namespace

Obligations::Obligations(const QueryScenario& scenario, const properties::StoredFiles& files)
    : catalog_(scenario.catalog), replaces_(replaces_of(scenario)) {
  std::vector<properties::Answer> answers = answers_of(scenario, files);
  for (const Job& job : scenario.jobs) {
    const std::size_t index = all_.size();
    properties::Obligation& obligation = all_.emplace_back(writes_and_reads_of(*job.plan));
    obligation.answer = std::move(answers[index]);
    obligation.expected_error = scenario.expected_error;
    obligation.expects_no_rows = scenario.expects_no_rows;
    obligation.replaced = directories_replaced(job.statement, replaces_, obligation.answer);
    for (const std::string& directory : obligation.replaced)
      replacements_.push_back({obligation.job, directory});
    obligation.is_last = index + 1 == scenario.jobs.size() &&
                         (index == 0 || scenario.jobs[index - 1].step != job.step);
  }
  const auto replaces = [](const properties::Obligation& job) { return !job.replaced.empty(); };
  for (properties::Obligation& job : all_)
    job.is_beside_overwrite = !replaces(job) && std::ranges::any_of(all_, replaces);
  for (const auto& [step, step_events] : scenario.events_by_step) {
    for (const Damage& damage : step_events.damages) {
      replacements_.push_back({Damage::kAuthor, model::directory_of(damage.relation)});
      for (std::size_t job = 0; job < all_.size(); ++job) {
        if (scenario.jobs[job].step >= step) all_[job].damaged.push_back(damage.path);
      }
    }
  }
  note_assumptions(scenario);
  std::vector<bool> is_uncertain;
  is_uncertain.reserve(assumed_.size());
  for (const Assumptions& each : assumed_) is_uncertain.push_back(each.may_differ);
  refuse_overlaps(scenario, all_, is_uncertain);
  if (!scenario.second_job) return;
  properties::Obligation& twin =
      second_job_.emplace(writes_and_reads_of(*scenario.second_job->plan));
  twin.expected_error = all_.front().expected_error;
  twin.damaged = all_.front().damaged;
  twin.is_last = false;
  twin.is_beside_overwrite = std::ranges::any_of(all_, replaces);
}

void Obligations::note_assumptions(const QueryScenario& scenario) {
  std::set<std::string> replaced;
  for (const Job& job : scenario.jobs) {
    if (job.replaces_relation()) replaced.insert(job.statement.target.name);
  }
  std::map<std::string, model::RelationVersion> versions;
  std::set<std::string> written;
  std::set<std::string> uncertain;
  for (const Job& job : scenario.jobs) {
    Assumptions& assumed = assumed_.emplace_back(Assumptions{job.statement});
    const bool reads_paths = reads_hidden_column(job.statement, catalog_);
    bool may_differ = false;
    for (const model::Scan* scan : scans_of(job.statement)) {
      const std::string& table = scan->table;
      if (catalog_.at(table).relation)
        assumed.versions[table] = std::max(versions[table], model::RelationVersion{1});
      if (uncertain.contains(table) || (reads_paths && written.contains(table)))
        assumed.depends_on_run = true;
      may_differ = may_differ || replaced.contains(table);
    }
    const model::TableInfo& target = job.statement.target;
    written.insert(target.name);
    assumed.may_differ = may_differ || assumed.depends_on_run;
    if (assumed.may_differ) uncertain.insert(target.name);
    if (target.relation) versions[target.name] = target.relation->version;
  }
}

std::optional<properties::Obligation> Obligations::in_run(
    std::size_t index, const properties::Records& records, const sim::History& history,
    const properties::RunContext& run_context) const {
  const Assumptions& assumed = assumed_[index];
  const auto opened = assumed.versions.empty() ? decltype(manifests_opened_in(records)){}
                                               : manifests_opened_in(records);
  const bool is_as_assumed = std::ranges::all_of(opened, [&](const auto& each) {
    return each.second->relation.version == assumed.versions.at(each.first);
  });
  if ((is_as_assumed && !assumed.depends_on_run) || opened.size() < assumed.versions.size())
    return std::nullopt;
  properties::Obligation obligation = all_[index];
  const properties::StoredFiles at_start =
      properties::files_at(history, run_context, obligation.job);
  const properties::StoredFiles at_end =
      opened.empty() ? properties::StoredFiles{} : properties::files_at(history, run_context);
  const auto rows_of = [&](const model::TableInfo& table) {
    return table.relation ? properties::rows_of_relation(at_end, *opened.at(table.name))
                          : properties::with_hidden_columns(at_start, table, run_context.reader);
  };
  obligation.answer = answer_over(rows_of, assumed.statement, catalog_);
  obligation.replaced = directories_replaced(assumed.statement, replaces_, obligation.answer);
  return obligation;
}

}  // namespace revenant::scenarios
