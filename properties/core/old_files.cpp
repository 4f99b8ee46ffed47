#include "properties/core/old_files.h"

#include "properties/core/stored_tables.h"
#include "sim/storage/core/paths.h"

namespace revenant::properties {

OldFiles::OldFiles(const Obligation& job, const Write& write, const RunContext& run_context)
    : job_(job), write_(write), run_context_(run_context) {
  if (job.replaced.empty() || write.is_temporary()) return;
  visible_ = visible_in(run_context.files_before, write.table.directory, run_context.reader);
  std::erase_if(visible_,
                [&](const auto& file) { return !model::is_within_any(job.replaced, file.first); });
}

void OldFiles::apply(const sim::StoreChange& change, const SnapshotLog::Step* step,
                     const std::set<std::uint64_t>& new_files) {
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
      (!owner || owner->job < job_.job ||
       (owner->job == job_.job && !owner->attempt && is_put_back(change, new_files)))) {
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
  std::multiset<std::pair<std::string, std::string_view>> present;
  for (const auto& [path, content] : visible_)
    present.emplace(sim::parent_of(path), content.view());
  StoredFiles gone = at_start_.value_or(StoredFiles{});
  std::erase_if(gone, [&](const auto& file) {
    return !present.extract({sim::parent_of(file.first), file.second.view()}).empty();
  });
  return gone;
}

// If an attempt has written the same bytes, only the old name tells them apart.
bool OldFiles::is_put_back(const sim::StoreChange& change,
                           const std::set<std::uint64_t>& new_files) const {
  return std::ranges::any_of(missing(), [&](const auto& file) {
    return file.second.view() == change.content.view() &&
           (new_files.contains(change.content.hash())
                ? file.first == change.path
                : sim::parent_of(file.first) == sim::parent_of(change.path));
  });
}

}  // namespace revenant::properties
