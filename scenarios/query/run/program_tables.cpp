#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "model/protocol/facts.h"
#include "properties/core/row_comparison.h"
#include "scenarios/programs/states/table_states.h"
#include "scenarios/query/run/query_workload.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kMostValuesRead = 90'000;

/// A job that was reported both ways breaks `settles`, and counts as committed here.
properties::TableOperation operation_of(const properties::Obligation& job,
                                        const sim::History& history) {
  using Claim = properties::TableOperation::Claim;
  using Ending = model::JobEnded::Ending;
  properties::TableOperation write{
      .name = fmt::format("job{}", number(job.job)),
      .step = "job",
      .rows = job.answer ? job.answer->all_rows() : std::vector<model::Row>{}};
  for (const sim::Record& record : history.records) {
    const auto* ended = std::get_if<model::JobEnded>(record.fact<model::Fact>());
    if (ended == nullptr || ended->job != job.job || write.claim == Claim::committed) continue;
    if (ended->ending == Ending::succeeded) write.claim = Claim::committed;
    if (ended->ending == Ending::aborted) write.claim = Claim::failed;
    write.answered = record.event;
  }
  return write;
}

}  // namespace

void require_readable(const properties::Obligation& job) {
  const model::TableInfo& table = job.writes.front().table;
  // Each row counts as a value too, and there must be room to show every one twice.
  if (job.answer && 2 * job.answer->rows * (table.schema.size() + 1) > kMostValuesRead)
    throw faults::BadInput(
        "the table \"{}\" is too large for a program's read: rows times (columns + 1) "
        "may be at most {}",
        table.name, kMostValuesRead / 2);
}

properties::Judgements judge_program_tables(std::span<const properties::Obligation* const> jobs,
                                            const faults::Trial& trial, sim::StoreAddress store,
                                            std::span<const sim::StoredFile> initial_files,
                                            properties::Outcome& outcome) {
  properties::Judgements judgements;
  for (const properties::Obligation* job : jobs) {
    const model::TableInfo& info = job->writes.front().table;
    const ProgramTable table{info.name, info.directory, info.schema, store, initial_files};
    properties::TableHistory history{.operations = {operation_of(*job, outcome.history)},
                                     .is_new = true};
    read_states(table, {}, history, outcome);
    judge_states(table, history, trial, outcome, judgements);
  }
  return judgements;
}

}  // namespace revenant::scenarios
