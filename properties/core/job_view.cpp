#include "properties/core/job_view.h"

#include <algorithm>

#include "model/table/reader_rule.h"
#include "properties/core/stored_tables.h"

namespace revenant::properties {

bool JobView::apply(const sim::StoreChange& change) {
  if (const auto actor = attempt_of(change.actor); actor && write.units.contains(actor->unit))
    writers.insert(*actor);
  const SnapshotLog::Step* step = snapshot == nullptr ? nullptr : snapshot->step_of(change);
  implied_ = {};
  if (step != nullptr) {
    implied_ = step->implied;
    named_twice = step->named_twice ? &*step->named_twice : nullptr;
  }
  old_files.apply(change, step, produced_);
  const bool written = change.kind == sim::StoreChange::Kind::written;
  if (dropped || !run_context.changes_a_table(change) ||
      run_context.is_replacement(change, obligation.job))
    return false;
  if (snapshot != nullptr ? (step == nullptr || !step->is_named) && !visible.contains(change.path)
                          : !model::is_visible(write.table.directory, change.path))
    return false;
  if (written && !is_another_jobs_file(change) &&
      !(belongs_to_job(change.owner) && old_files.visible().contains(change.path))) {
    visible[change.path] = {change.content, change.owner};
  } else if (visible.erase(change.path) == 0) {
    return false;
  }
  rows_read_.reset();
  return true;
}

bool JobView::apply(const model::Fact& fact) {
  if (std::holds_alternative<model::CoordinatorStarted>(fact)) old_files.note_start_of_job();
  if (const auto* file = std::get_if<model::FileProduced>(&fact);
      file != nullptr && write.units.contains(file->attempt.unit)) {
    outputs[file->attempt].hashes.push_back(file->content_hash);
    writers.insert(file->attempt);
    if (!obligation.replaced.empty()) produced_.insert(file->content_hash);
  }
  if (const auto* step = std::get_if<model::AttemptFact>(&fact)) {
    const model::AttemptId& attempt = step->attempt;
    if (step->step == model::AttemptStep::finished && write.units.contains(attempt.unit))
      outputs[attempt].finished = true;
    if (step->step != model::AttemptStep::accepted) return false;
    // Where two coordinators have chosen, the later one's choice counts.
    model::AttemptId& choice = accepted.try_emplace(attempt.unit, attempt).first->second;
    if (attempt.job_attempt > choice.job_attempt) choice = attempt;
  }
  if (const auto* section = std::get_if<model::SectionFact>(&fact);
      section != nullptr && section->section == write.section) {
    dropped = dropped || section->step == model::SectionFact::Step::dropped;
    succeeded = succeeded || section->step == model::SectionFact::Step::committed;
    return section->step == model::SectionFact::Step::committed && !dropped;
  }
  const auto* ended = std::get_if<model::JobEnded>(&fact);
  if (ended == nullptr || write.is_temporary()) return false;
  succeeded = succeeded || ended->ending == model::JobEnded::Ending::succeeded;
  aborted = aborted || ended->ending == model::JobEnded::Ending::aborted;
  in_doubt = in_doubt || ended->ending == model::JobEnded::Ending::in_doubt;
  return true;
}

bool JobView::belongs_to_job(sim::Stamp stamp) const {
  const auto author = model::Author::unpack(raw(stamp));
  return stamp == sim::Stamp::mixed || (author && author->job == obligation.job);
}

bool JobView::belongs_to_another_job(sim::Stamp stamp) const {
  const auto author = model::Author::unpack(raw(stamp));
  return author && author->job != obligation.job;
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

bool JobView::commits(model::Unit unit) const {
  return std::ranges::any_of(obligation.writes,
                             [&](const Write& each) { return each.units.contains(unit); });
}

std::size_t JobView::files_committed() const {
  std::size_t files = 0;
  for (const auto& [attempt, output] : outputs)
    files += succeeded && is_accepted(attempt) ? output.hashes.size() : 0;
  return files;
}

const Answer& JobView::read_table() const {
  if (rows_read_) return *rows_read_;
  StoredFiles files;
  for (const auto& [path, file] : visible) files.emplace_hint(files.end(), path, file.content);
  return rows_read_.emplace(rows_in(files, write.table.schema));
}

}  // namespace revenant::properties
