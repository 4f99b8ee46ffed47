#include "properties/core/snapshot_log.h"

#include <algorithm>
#include <iterator>

#include "model/table/reader_rule.h"

namespace revenant::properties {

namespace {

/// From the entry `version` on, which is left at the first that cannot be read.
std::vector<std::string> paths_in_log(const StoredFiles& files, const std::string& directory,
                                      model::LogVersion& version) {
  std::vector<std::string> paths;
  for (;; version = after(version)) {
    const auto text = files.find(log_entry_path(directory, version));
    auto entry = text == files.end() ? std::nullopt : model::decode_log_entry(text->second.view());
    if (!entry) return paths;
    for (model::LoggedFile& file : entry->files) paths.push_back(std::move(file.path));
  }
}

}  // namespace

std::set<std::string> named_by_log(const StoredFiles& files, const std::string& directory) {
  model::LogVersion first{};
  const std::vector<std::string> paths = paths_in_log(files, directory, first);
  return {paths.begin(), paths.end()};
}

SnapshotLog::SnapshotLog(const Records& records, const RunContext& run_context,
                         std::string directory)
    : directory_(std::move(directory)) {
  const auto first = run_context.files_before.find(log_entry_path(directory_, model::LogVersion{}));
  if (first != run_context.files_before.end()) log_.insert(*first);
  read_on();
  const std::string inside = directory_ + '/';
  for (const sim::Record* record : records) {
    const sim::StoreChange* change = record->change();
    if (change != nullptr && run_context.changes_a_table(*change) &&
        change->path.starts_with(inside))
      add(*change);
  }
}

std::set<std::string> SnapshotLog::read_on() {
  std::set<std::string> added;
  for (std::string& path : paths_in_log(log_, directory_, unread_)) {
    if (named_.insert(path).second)
      added.insert(std::move(path));
    else
      named_twice_ = path;
  }
  return added;
}

void SnapshotLog::add(const sim::StoreChange& change) {
  using Kind = sim::StoreChange::Kind;
  Step& step = steps_[&change];
  step.is_named = named_.contains(change.path);
  if (model::is_outcome_record(directory_, change.path)) {
    for (const std::string& path : change_log(change)) {
      const auto written = written_.find(path);
      if (written == written_.end()) continue;
      const sim::StoreChange& file = *written->second;
      const bool is_named = named_.contains(path);
      step.implied.push_back(
          &implied_.emplace_back(sim::StoreChange{is_named ? Kind::written : Kind::removed,
                                                  path,
                                                  file.owner,
                                                  file.content,
                                                  {},
                                                  change.actor,
                                                  file.store}));
      steps_[step.implied.back()] = {is_named, {}, named_twice_};
    }
  } else {
    written_.erase(change.path);
    if (change.kind == Kind::written) written_[change.path] = &change;
  }
  step.named_twice = named_twice_;
}

// A log nearly always just grows. Any other change makes a reader start over.
std::vector<std::string> SnapshotLog::change_log(const sim::StoreChange& change) {
  std::set<std::string> before;
  if (log_.contains(change.path)) {
    before = std::exchange(named_, {});
    named_twice_.reset();
    unread_ = {};
  }
  apply_change(change, log_);
  const std::set<std::string> added = read_on();
  std::vector<std::string> changed;
  std::set_symmetric_difference(before.begin(), before.end(), added.begin(), added.end(),
                                std::back_inserter(changed));
  return changed;
}

}  // namespace revenant::properties
