// The judges of which files readers see.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "properties/commit/judges.h"

namespace revenant::properties {
namespace {

using Hashes = std::multiset<std::uint64_t>;

std::map<model::AttemptId, Hashes> visible_by_attempt(const JobView& view) {
  std::map<model::AttemptId, Hashes> files;
  std::vector<std::uint64_t> copies;
  for (const auto& [path, file] : view.visible) {
    if (const auto attempt = view.attempt_of(file.owner))
      files[*attempt].insert(file.content.hash());
    else if (file.owner != sim::Stamp::mixed && view.belongs_to_job(file.owner))
      copies.push_back(file.content.hash());
  }
  // A coordinator's copy counts for an attempt that wrote those bytes: first for an accepted one
  // that lacks them.
  for (const std::uint64_t hash : copies) {
    std::optional<std::pair<int, model::AttemptId>> best;
    for (const auto& [attempt, output] : view.outputs) {
      const auto wrote = static_cast<std::size_t>(std::ranges::count(output.hashes, hash));
      const bool lacks = !files.contains(attempt) || files[attempt].count(hash) < wrote;
      const int fit = (lacks ? 1 : 0) + (view.is_accepted(attempt) ? 2 : 0);
      if (wrote > 0 && (!best || fit > best->first)) best = {fit, attempt};
    }
    if (best) files[best->second].insert(hash);
  }
  return files;
}

/// Whether a file is an accepted attempt's, or a copy of one that a coordinator read and wrote.
bool is_accepted_output(const JobView& view, sim::Stamp owner, const sim::Bytes& content) {
  if (const auto attempt = view.attempt_of(owner)) return view.is_accepted(*attempt);
  return owner != sim::Stamp::mixed && std::ranges::any_of(view.outputs, [&](const auto& each) {
           const std::vector<std::uint64_t>& hashes = each.second.hashes;
           return view.is_accepted(each.first) && std::ranges::count(hashes, content.hash()) > 0;
         });
}

std::optional<model::Unit> first_incomplete_unit(const JobView& view) {
  auto visible = visible_by_attempt(view);
  std::vector<bool> whole(view.write.units.count);
  for (const auto& [attempt, output] : view.outputs) {
    const Hashes& shown = visible[attempt];
    const Hashes produced(output.hashes.begin(), output.hashes.end());
    if (output.finished &&
        std::includes(shown.begin(), shown.end(), produced.begin(), produced.end()))
      whole.at(view.write.units.index_of(attempt.unit)) = true;
  }
  const auto gap = std::ranges::find(whole, false);
  if (gap == whole.end()) return std::nullopt;
  return view.write.units.at(static_cast<std::uint32_t>(gap - whole.begin()));
}

/// What keeps the visible files from being exclusive, and whose they are.
std::optional<std::pair<std::string, model::AttemptId>> first_excess(const JobView& view) {
  if (const std::string* twice = view.named_twice;
      twice != nullptr && view.visible.contains(*twice))
    return {{fmt::format("the log names {} twice", model::short_name(*twice)),
             view.attempt_of(view.visible.at(*twice).owner).value_or(model::AttemptId{})}};
  std::set<model::Unit> units;
  for (const auto& [attempt, shown] : visible_by_attempt(view)) {
    if (!units.insert(attempt.unit).second)
      return {{fmt::format("unit {} of \"{}\" has files from two attempts", number(attempt.unit),
                           view.write.table.name),
               attempt}};
    // An attempt may well write two files with the same rows.
    const auto output = view.outputs.find(attempt);
    const Hashes produced = output == view.outputs.end() ? Hashes{}
                                                         : Hashes(output->second.hashes.begin(),
                                                                  output->second.hashes.end());
    for (const std::uint64_t hash : shown) {
      if (shown.count(hash) > std::max<std::size_t>(1, produced.count(hash)))
        return {
            {fmt::format("a file of attempt {} is visible twice", to_string(attempt)), attempt}};
    }
  }
  return std::nullopt;
}

std::string_view verb_of(const sim::StoreChange& change) {
  return change.kind == sim::StoreChange::Kind::removed ? "removed" : "written";
}

bool has_rejected_writer(const JobView& view) {
  return std::ranges::any_of(
      view.writers, [&](const model::AttemptId& attempt) { return !view.is_accepted(attempt); });
}

}  // namespace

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

bool NoZombie::was_tested() const { return has_rejected_writer(view); }

// A commit that is repeated can name a file twice in a log.
bool Exclusive::was_tested() const {
  std::set<model::Unit> units;
  for (const model::AttemptId& attempt : view.writers) units.insert(attempt.unit);
  return view.files_committed() > 0 &&
         (units.size() < view.writers.size() ||
          (view.snapshot != nullptr && view.run_context.was_attacked));
}

bool Continuity::was_tested() const {
  return view.files_committed() > 0 && (view.run_context.was_attacked || has_rejected_writer(view));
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
  if (!visible || !view.succeeded || !view.belongs_to_job(change.actor)) return;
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

void Durable::on_end() {
  for (const auto& [path, event] : removed_) {
    if (view.snapshot->names_in_the_end(path))
      convict_at(event,
                 fmt::format("the log names {}, which was removed, so nobody can read the table",
                             model::short_name(path)),
                 sim::Stamp::none);
  }
}

void Durable::on_change(const sim::StoreChange& change, bool visible) {
  if (view.snapshot != nullptr && view.belongs_to_job(change.owner) &&
      view.run_context.changes_a_table(change)) {
    removed_.erase(change.path);
    if (change.kind == sim::StoreChange::Kind::removed) removed_[change.path] = now();
  }
  if (visible && view.succeeded && view.belongs_to_another_job(change.actor))
    convict(fmt::format("{} was committed, and then {} by another job",
                        model::short_name(change.path), verb_of(change)),
            change.actor);
  const RunContext& run = view.run_context;
  // An ingest replaces a manifest on purpose, and `cache-fresh` judges that.
  const bool is_published =
      change.kind == sim::StoreChange::Kind::written && model::is_manifest(change.path);
  if (run.changes_a_table(change) && !is_published && run.files_before.contains(change.path) &&
      !run.is_replacement(change, model::JobId{}))
    convict(fmt::format("{} was there before the job, and was {}", model::short_name(change.path),
                        verb_of(change)),
            change.actor);
}

void Atomic::on_change(const sim::StoreChange& change, bool visible) {
  if (visible && first_seen_)
    convict(fmt::format("{} was {} after readers had seen other output of the job",
                        model::short_name(change.path), verb_of(change)),
            change.owner);
}

void Atomic::on_new_state() {
  if (!first_seen_ && !view.visible.empty()) first_seen_ = now();
}

bool Atomic::is_still_broken() const {
  return !view.visible.empty() && (first_incomplete_unit(view) || first_excess(view));
}

void Atomic::on_end() {
  if (first_seen_ && first_incomplete_unit(view))
    convict_at(*first_seen_, "readers saw only a part of the job's output", sim::Stamp::none);
}

}  // namespace revenant::properties
