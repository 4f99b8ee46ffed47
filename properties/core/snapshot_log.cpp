#include "properties/core/snapshot_log.h"

#include <algorithm>
#include <iterator>

#include "model/table/reader_rule.h"

namespace revenant::properties {

namespace {

/// From the entry `version` on, which is left at the first that cannot be read.
std::vector<model::LogEntry> entries_in_log(const StoredFiles& files, const std::string& directory,
                                            model::LogVersion& version) {
  std::vector<model::LogEntry> entries;
  for (;; version = after(version)) {
    const auto text = files.find(log_entry_path(directory, version));
    auto entry = text == files.end() ? std::nullopt : model::decode_log_entry(text->second.view());
    if (!entry) return entries;
    entries.push_back(std::move(*entry));
  }
}

}  // namespace

std::set<std::string> named_by_log(const StoredFiles& files, const std::string& directory) {
  model::LogVersion first{};
  std::set<std::string> paths;
  for (const model::LogEntry& entry : entries_in_log(files, directory, first)) {
    for (const std::string& path : entry.replaced) paths.erase(path);
    for (const model::LoggedFile& file : entry.files) paths.insert(file.path);
  }
  return paths;
}

SnapshotLog::SnapshotLog(const Records& records, const RunContext& run_context,
                         std::string directory)
    : directory_(std::move(directory)) {
  const auto first = run_context.files_before.find(log_entry_path(directory_, model::LogVersion{}));
  if (first != run_context.files_before.end()) log_.insert(*first);
  for (const std::string& path : read_on()) {
    if (const auto file = run_context.files_before.find(path);
        file != run_context.files_before.end())
      written_[path] = &implied_.emplace_back(
          sim::StoreChange{.path = path, .content = file->second, .store = run_context.store});
  }
  const std::string inside = directory_ + '/';
  for (const sim::Record* record : records) {
    const sim::StoreChange* change = record->change();
    if (change != nullptr && run_context.changes_a_table(*change) &&
        change->path.starts_with(inside))
      add(*change);
  }
}

std::set<std::string> SnapshotLog::read_on() {
  std::set<std::string> changed;
  const auto toggle = [&](const std::string& path) {
    if (changed.erase(path) == 0) changed.insert(path);
  };
  for (const model::LogEntry& entry : entries_in_log(log_, directory_, unread_)) {
    for (const std::string& path : entry.replaced) {
      if (named_.erase(path) > 0) toggle(path);
    }
    for (const model::LoggedFile& file : entry.files) {
      if (named_.insert(file.path).second)
        toggle(file.path);
      else
        named_twice_ = file.path;
    }
  }
  return changed;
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
  const std::set<std::string> toggled = read_on();
  std::vector<std::string> changed;
  std::set_symmetric_difference(before.begin(), before.end(), toggled.begin(), toggled.end(),
                                std::back_inserter(changed));
  return changed;
}

}  // namespace revenant::properties
