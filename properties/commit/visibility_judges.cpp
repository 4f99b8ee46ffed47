// The judges of which files readers see.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "properties/commit/judges.h"
#include "properties/commit/visible_output.h"

namespace revenant::properties {

void NoZombie::on_change(const sim::StoreChange& change, bool visible) {
  if (visible && change.kind == sim::StoreChange::Kind::written &&
      view.belongs_to_job(change.owner))
    appearances_.emplace_back(now(), &change);
}

void NoZombie::on_end() {
  for (const auto& [event, change] : appearances_) {
    const auto attempt = view.attempt_of(change->owner);
    if (is_accepted_output(view, change->owner, change->content)) continue;
    std::string whose = "no single attempt";
    if (change->owner != sim::Stamp::mixed && !attempt)
      whose += ": a coordinator wrote it, and it is no whole file of an accepted attempt";
    if (attempt) {
      const auto winner = view.accepted.find(attempt->unit);
      whose = fmt::format("attempt {}, and {} was accepted", to_string(*attempt),
                          winner == view.accepted.end() ? "no attempt of its unit"
                                                        : "attempt " + to_string(winner->second));
    }
    return convict_at(event,
                      fmt::format("readers saw {} from {}", model::short_name(change->path), whose),
                      change->owner);
  }
}

bool NoZombie::was_tested() const { return view.has_rejected_writer(); }

// A commit that is repeated can name a file twice in a log.
bool Exclusive::was_tested() const {
  std::set<model::Unit> units;
  for (const model::AttemptId& attempt : view.writers) units.insert(attempt.unit);
  return view.files_committed() > 0 &&
         (units.size() < view.writers.size() ||
          (view.snapshot != nullptr && view.run_context.was_attacked));
}

bool Continuity::was_tested() const {
  const bool changes_files =
      view.files_committed() > 0 || (view.succeeded && view.old_files.existed());
  return changes_files && (view.run_context.was_attacked || view.has_rejected_writer());
}

bool NoZombie::is_still_broken() const {
  return std::ranges::any_of(view.visible, [&](const auto& entry) {
    const VisibleFile& file = entry.second;
    return view.belongs_to_job(file.owner) && !is_accepted_output(view, file.owner, file.content);
  });
}

bool Complete::is_still_broken() const { return first_incomplete_unit(view).has_value(); }

void Complete::on_new_state() {
  if (!view.succeeded || verdict()) return;
  if (const auto unit = first_incomplete_unit(view))
    convict(fmt::format("no attempt of unit {} of \"{}\" has all its files visible", number(*unit),
                        view.write.table.name),
            stamp_of({.job = view.obligation.job, .unit = *unit}));
}

// A second entry for a file changes no visible file, so it makes no new state.
void Exclusive::on_change(const sim::StoreChange& /*change*/, bool /*visible*/) {
  if (view.named_twice != nullptr) on_new_state();
}

void Exclusive::on_new_state() {
  if (!view.succeeded || verdict()) return;
  if (auto excess = first_excess(view)) convict(std::move(excess->first), stamp_of(excess->second));
}

bool Exclusive::is_still_broken() const { return first_excess(view).has_value(); }

void Continuity::on_new_state() {
  if (view.succeeded && !at_success_) at_success_ = view.visible;
}

bool Continuity::is_still_broken() const {
  const auto is_same = [](const auto& now, const auto& then) {
    return now.first == then.first && now.second.content.view() == then.second.content.view();
  };
  return !at_success_ || !std::equal(view.visible.begin(), view.visible.end(), at_success_->begin(),
                                     at_success_->end(), is_same);
}

void Continuity::on_change(const sim::StoreChange& change, bool visible) {
  if (!(visible || view.old_files.have_just_changed()) || !view.succeeded ||
      !view.belongs_to_job(change.actor))
    return;
  convict(fmt::format("{} was {} after the job had succeeded", model::short_name(change.path),
                      verb_of(change)),
          change.owner);
}

void Abortable::on_new_state() {
  if (!view.aborted || verdict()) return;
  for (const auto& [path, file] : view.visible) {
    if (!view.belongs_to_job(file.owner)) continue;
    return convict(
        fmt::format("{} is visible although the job was aborted", model::short_name(path)),
        file.owner);
  }
}

void Atomic::on_change(const sim::StoreChange& change, bool visible) {
  if ((visible || view.old_files.have_just_changed()) && first_seen_)
    convict(fmt::format("{} was {} after readers had seen {} of the job",
                        model::short_name(change.path), verb_of(change),
                        view.old_files.existed() ? "another change" : "other output"),
            change.owner);
}

void Atomic::on_new_state() {
  if (!first_seen_ && (!view.visible.empty() || view.old_files.have_changed())) first_seen_ = now();
}

bool Atomic::is_still_broken() const {
  if (view.visible.empty() && view.old_files.missing().empty()) return false;
  return first_incomplete_unit(view) || first_excess(view) || !view.old_files.visible().empty();
}

void Atomic::on_end() {
  if (first_seen_ && first_incomplete_unit(view))
    convict_at(*first_seen_, "readers saw only a part of the job's output", sim::Stamp::none);
  if (first_seen_ && !view.old_files.visible().empty())
    convict_at(*first_seen_, "readers saw the job's change, and still some rows that it replaces",
               sim::Stamp::none);
}

}  // namespace revenant::properties
