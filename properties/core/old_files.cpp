#include "properties/core/old_files.h"

#include "properties/core/stored_tables.h"

namespace revenant::properties {

OldFiles::OldFiles(const Obligation& job, const Write& write, const RunContext& run_context)
    : job_(job), write_(write), run_context_(run_context) {
  if (job.replaced.empty() || write.is_temporary()) return;
  visible_ = visible_in(run_context.files_before, write.table.directory, run_context.reader);
  std::erase_if(visible_,
                [&](const auto& file) { return !model::is_within_any(job.replaced, file.first); });
}

void OldFiles::apply(const sim::StoreChange& change, const SnapshotLog::Step* step) {
  have_just_changed_ = false;
  if (write_.is_temporary() || !model::is_within_any(job_.replaced, change.path) ||
      !run_context_.changes_a_table(change))
    return;
  const bool is_shown = run_context_.reader == model::ReaderRule::snapshot
                            ? step != nullptr && step->is_named
                            : model::is_visible(write_.table.directory, change.path);
  const auto owner =
      model::Author::unpack(raw(change.owner == sim::Stamp::mixed ? change.actor : change.owner));
  bool has_changed = visible_.erase(change.path) > 0;
  if (change.kind == sim::StoreChange::Kind::written && is_shown &&
      (!owner || owner->job < job_.job)) {
    visible_[change.path] = change.content;
    has_changed = true;
  }
  have_just_changed_ = has_changed && at_start_;
  have_changed_ = have_changed_ || have_just_changed_;
}

void OldFiles::note_start_of_job() {
  if (!at_start_) at_start_ = visible_;
}

StoredFiles OldFiles::missing() const {
  StoredFiles gone = at_start_.value_or(StoredFiles{});
  std::erase_if(gone, [&](const auto& file) {
    const auto now = visible_.find(file.first);
    return now != visible_.end() && now->second.view() == file.second.view();
  });
  return gone;
}

}  // namespace revenant::properties
