#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "model/protocol/facts.h"
#include "scenarios/programs/workloads/workloads.h"
#include "scenarios/query/run/query_workload.h"

namespace revenant::scenarios {
namespace {

using Claim = properties::ClaimedWrite::Claim;

constexpr std::size_t kMostValuesRead = 90'000;

/// A job that was reported both ways breaks `settles`, and counts as committed here.
Claim claim_of(model::JobId job, const sim::History& history) {
  using Ending = model::JobEnded::Ending;
  Claim claim = Claim::unknown;
  for (const sim::Record& record : history.records) {
    const auto* ended = std::get_if<model::JobEnded>(record.fact<model::Fact>());
    if (ended == nullptr || ended->job != job) continue;
    if (ended->ending == Ending::succeeded) return Claim::committed;
    if (ended->ending == Ending::aborted) claim = Claim::failed;
  }
  return claim;
}

}  // namespace

void require_readable(const properties::Obligation& job) {
  const model::TableInfo& table = job.writes.front().table;
  // Each row counts as a value too, and there must be room to show every one twice.
  if (job.answer && 2 * job.answer->size() * (table.schema.size() + 1) > kMostValuesRead)
    throw faults::BadInput(
        "the table \"{}\" is too large for a program's read: rows times (columns + 1) "
        "may be at most {}",
        table.name, kMostValuesRead / 2);
}

void sample_tables(std::span<const properties::Obligation* const> jobs, faults::Trial& trial,
                   sim::HostId store, std::vector<properties::SampledTable>& tables) {
  if (jobs.empty()) return;
  sim::Host& host = trial.world().add_host({"reader", "reader"});
  for (const properties::Obligation* job : jobs) {
    trial.epilogue(host, "reader", [&, store, job](sim::Process& /*process*/) {
      const model::TableInfo& table = job->writes.front().table;
      const properties::ClaimedWrite write{fmt::format("job{}", number(job->job)),
                                           claim_of(job->job, trial.world().recorder().history()),
                                           job->answer.value_or(std::vector<model::Row>{})};
      tables.push_back({{write}, read_through(host, store, table.directory, table.schema)});
    });
  }
}

}  // namespace revenant::scenarios
