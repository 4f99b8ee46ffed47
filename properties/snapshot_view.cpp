#include "properties/snapshot_view.h"

#include "model/table/reader_rule.h"
#include "model/table/snapshot_log.h"

namespace revenant::properties {

namespace {

std::vector<std::string> paths_in_log(const StoredFiles& files, const std::string& directory) {
  std::vector<std::string> paths;
  for (model::LogVersion version{};; version = after(version)) {
    const auto text = files.find(log_entry_path(directory, version));
    auto entry = text == files.end() ? std::nullopt : model::decode_log_entry(text->second.view());
    if (!entry) return paths;
    for (model::LoggedFile& file : entry->files) paths.push_back(std::move(file.path));
  }
}

}  // namespace

std::set<std::string> named_by_log(const StoredFiles& files, const std::string& directory) {
  const std::vector<std::string> paths = paths_in_log(files, directory);
  return {paths.begin(), paths.end()};
}

SnapshotView::SnapshotView(const Circumstances& circumstances, std::string directory)
    : circumstances_(circumstances), directory_(std::move(directory)) {
  const auto first =
      circumstances.files_before.find(log_entry_path(directory_, model::LogVersion{}));
  if (first != circumstances.files_before.end()) log_.insert(*first);
  named_ = named_by_log(log_, directory_);
}

std::vector<const sim::StoreChange*> SnapshotView::apply(const sim::StoreChange& change) {
  using Kind = sim::StoreChange::Kind;
  if (!circumstances_.changes_a_table(change) || !change.path.starts_with(directory_ + '/'))
    return {};
  if (!model::is_outcome_record(directory_, change.path)) {
    written_.erase(change.path);
    if (change.kind == Kind::written) written_[change.path] = &change;
    return {};
  }
  apply_change(change, log_);
  const std::set<std::string> before = std::exchange(named_, {});
  named_twice_.reset();
  for (const std::string& path : paths_in_log(log_, directory_)) {
    if (!named_.insert(path).second) named_twice_ = path;
  }
  std::vector<const sim::StoreChange*> implied;
  for (const auto& [path, file] : written_) {
    if (names(path) == before.contains(path)) continue;
    implied.push_back(
        &implied_.emplace_back(sim::StoreChange{names(path) ? Kind::written : Kind::removed,
                                                path,
                                                file->owner,
                                                file->content,
                                                {},
                                                change.actor,
                                                file->store}));
  }
  return implied;
}

}  // namespace revenant::properties
