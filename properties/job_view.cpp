#include "properties/job_view.h"

#include <fmt/core.h>

#include "model/data/copy_format.h"
#include "model/table/reader_rule.h"
#include "properties/rows/row_comparison.h"

namespace revenant::properties {

bool JobView::apply(const sim::StoreChange& change) {
  const bool written = change.kind == sim::StoreChange::Kind::written;
  if ((!written && change.kind != sim::StoreChange::Kind::removed) ||
      change.store != circumstances.store ||
      !model::is_visible(obligation.directory, change.path)) {
    return false;
  }
  if (written) {
    visible[change.path] = {change.content, change.owner};
  } else {
    visible.erase(change.path);
  }
  rows_read_.reset();
  return true;
}

void JobView::apply(const model::Fact& fact) {
  if (const auto* file = std::get_if<model::FileProduced>(&fact)) {
    outputs[file->attempt].hashes.push_back(file->content_hash);
  } else if (const auto* ended = std::get_if<model::JobEnded>(&fact)) {
    succeeded = succeeded || ended->ending == model::JobEnded::Ending::succeeded;
    aborted = aborted || ended->ending == model::JobEnded::Ending::aborted;
  } else if (const auto* step = std::get_if<model::AttemptFact>(&fact)) {
    if (step->step == model::AttemptStep::finished) outputs[step->attempt].finished = true;
    if (step->step != model::AttemptStep::accepted) return;
    // Where two coordinators have chosen, the later one's choice counts.
    model::AttemptId& choice =
        accepted.try_emplace(step->attempt.unit, step->attempt).first->second;
    if (step->attempt.job_attempt > choice.job_attempt) choice = step->attempt;
  }
}

bool JobView::belongs_to_job(sim::Stamp stamp) const {
  const auto author = model::Author::unpack(raw(stamp));
  return stamp == sim::Stamp::mixed || (author && author->job == obligation.job);
}

std::optional<model::AttemptId> JobView::attempt_of(sim::Stamp stamp) const {
  const auto author = model::Author::unpack(raw(stamp));
  if (!author || author->job != obligation.job) return std::nullopt;
  return author->attempt;
}

bool JobView::is_accepted(const model::AttemptId& attempt) const {
  const auto choice = accepted.find(attempt.unit);
  return choice != accepted.end() && choice->second == attempt;
}

const Answer& JobView::read_table() const {
  if (rows_read_) return *rows_read_;
  std::vector<model::Row> rows;
  for (const auto& [path, file] : visible) {
    const auto page = model::decode_copy_file(file.content.view(), obligation.schema);
    if (!page) {
      return rows_read_.emplace(tl::unexpect, fmt::format("readers cannot read {}: {}",
                                                          model::short_name(path), page.error()));
    }
    for (std::size_t row = 0; row < page->rows; ++row) rows.push_back(page->row(row));
  }
  sort_rows(rows);
  return rows_read_.emplace(std::move(rows));
}

}  // namespace revenant::properties
