#include "properties/history/sampled_writes.h"

#include <algorithm>

#include <fmt/format.h>

#include "properties/core/row_comparison.h"

namespace revenant::properties {
namespace {

using Claim = ClaimedWrite::Claim;

std::string claim_text(const ClaimedWrite& write) {
  if (write.claim == Claim::unknown) return fmt::format("the outcome of {} is unknown", write.name);
  return fmt::format("{} was reported as {}", write.name,
                     write.claim == Claim::committed ? "committed" : "failed");
}

/// Takes one copy of `rows` out of the sorted `table`, and returns how many were there.
std::size_t take_rows(std::vector<model::Row> rows, std::vector<model::Row>& table) {
  sort_rows(rows);
  const RowDifference difference = compare_rows(rows, table);
  std::vector<model::Row> rest;
  rest.reserve(difference.extra.size());
  for (const model::Row* row : difference.extra) rest.push_back(*row);
  const std::size_t found = rows.size() - difference.missing.size();
  table = std::move(rest);
  sort_rows(table);
  return found;
}

/// What is wrong with the share of `write` in `sample`, from which that share is taken.
std::string objection_to(const ClaimedWrite& write, TableSample& sample) {
  const std::size_t all = write.rows.size();
  const std::size_t found = take_rows(write.rows, sample.rows);
  const std::size_t again = take_rows(write.rows, sample.rows);
  const std::size_t commits = sample.history ? std::erase(*sample.history, write.name) : 0;
  if (again > 0) return fmt::format("the table has {} of its {} rows more than once", again, all);
  if (commits > 1) return fmt::format("the table's history has it {} times", commits);
  const bool is_owed = write.claim == Claim::committed ||
                       (write.claim == Claim::unknown && (found > 0 || commits > 0));
  if (found != (is_owed ? all : 0))
    return fmt::format("the table has {} of its {} rows", found, all);
  if (!is_owed) return commits > 0 ? "the table's history has it" : "";
  // A format need not record a write without rows.
  return sample.history && commits == 0 && all > 0 ? "the table's history lacks it" : "";
}

std::string first_objection(const std::vector<ClaimedWrite>& writes, TableSample sample) {
  sort_rows(sample.rows);
  for (const ClaimedWrite& write : writes) {
    if (const std::string objection = objection_to(write, sample); !objection.empty())
      return fmt::format("{}, and {}", claim_text(write), objection);
  }
  if (!sample.rows.empty())
    return fmt::format("nobody wrote {} of the table's rows", sample.rows.size());
  if (sample.history && !sample.history->empty())
    return fmt::format("the table's history has \"{:.80}\", which is no write",
                       sample.history->front());
  return "";
}

std::optional<Violation> violation_in(const SampledTable& table) {
  const auto& [writes, reading, table_existed] = table;
  const auto committed =
      static_cast<std::size_t>(std::ranges::count(writes, Claim::committed, &ClaimedWrite::claim));
  std::string message;
  if (reading.sample) {
    message = first_objection(writes, *reading.sample);
  } else if (table_existed || committed > 0) {
    message = "the table cannot be read: " + reading.sample.error();
  }
  if (message.empty()) return std::nullopt;
  return Violation{.property = {},
                   .message = std::move(message),
                   .event = reading.event,
                   .is_silent = committed == writes.size()};
}

}  // namespace

Judgement judge_sampled_tables(const RunView& run) {
  Judgement judgement{!run.sampled->empty() && run.outcome.jobs_succeeded > 0};
  for (const SampledTable& table : *run.sampled) {
    if (!judgement.violation) judgement.violation = violation_in(table);
  }
  return judgement;
}

}  // namespace revenant::properties
