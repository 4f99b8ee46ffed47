#include "engine/committers/hadoop/filesystem.h"

#include "sim/storage/paths.h"
#include "sim/storage/s3_requests.h"

namespace revenant::engine {

sim::Result<std::optional<sim::DirectoryEntry>> HadoopFilesystem::stat(const std::string& path) {
  auto entry = store_.stat(path);
  if (is_s3a_ && !entry && entry.error() == sim::Error::not_found) {
    entry = store_.list_existing(path, "").map([&](const sim::Listing& /*children*/) {
      return sim::DirectoryEntry{path, 0, true};
    });
  }
  if (entry) return std::move(*entry);
  if (entry.error() == sim::Error::not_found) return std::nullopt;
  return sim::fail(entry.error());
}

sim::Result<bool> HadoopFilesystem::exists(const std::string& path) {
  return stat(path).map([](const auto& entry) { return entry.has_value(); });
}

sim::Result<HadoopFilesystem::Entries> HadoopFilesystem::list(const std::string& directory) {
  return store_.list_directory(directory);
}

sim::Result<std::vector<std::string>> HadoopFilesystem::list_files(const std::string& directory) {
  if (is_s3a_) {
    auto keys = keys_under(directory);
    if (keys) std::erase_if(*keys, [](const std::string& key) { return key.ends_with('/'); });
    return keys;
  }
  const auto children = list(directory);
  if (!children) return sim::fail(children.error());
  std::vector<std::string> paths;
  for (const sim::DirectoryEntry& child : *children) {
    auto below = child.is_directory ? list_files(child.path) : std::vector{child.path};
    if (!below) return below;
    paths.insert(paths.end(), below->begin(), below->end());
  }
  return paths;
}

sim::Status HadoopFilesystem::make_directories(const std::string& path) {
  if (!is_s3a_) return store_.make_directories(path);
  return exists(path).and_then(
      [&](bool is_there) { return is_there ? sim::Status{} : write(path + '/', ""); });
}

sim::Status HadoopFilesystem::write(const std::string& path, std::string content) {
  const sim::Bytes bytes(std::move(content));
  return is_s3a_ ? sim::status_of(store_.client().send(sim::s3::PutObject{{path}, bytes}))
                 : store_.write(path, bytes);
}

sim::Status HadoopFilesystem::rename(const std::string& source, const std::string& target) {
  const auto moved = is_s3a_ ? rename_objects(source, target) : store_.rename(source, target);
  return moved && !*moved ? sim::fail(sim::Error::precondition_failed) : sim::status_of(moved);
}

sim::Status HadoopFilesystem::remove(const std::string& path) {
  if (!is_s3a_) return store_.remove_tree(path);
  const auto entry = stat(path);
  if (!entry || !*entry) return sim::status_of(entry);
  return entry->value().is_directory
             ? store_.remove_tree(path)
             : sim::status_of(store_.client().send(sim::s3::DeleteObject{{path}}));
}

sim::Status HadoopFilesystem::remove_if_there(const std::string& path) {
  return exists(path).and_then(
      [&](bool is_there) { return is_there ? remove(path) : sim::Status{}; });
}

sim::Result<std::vector<std::string>> HadoopFilesystem::keys_under(const std::string& directory) {
  std::vector<std::string> keys;
  sim::s3::ListObjects request{directory + '/'};
  do {
    auto page = store_.client().send(request);
    if (!page) return sim::fail(page.error());
    for (sim::DirectoryEntry& entry : page->entries) keys.push_back(std::move(entry.path));
    request.after = std::move(page->next);
  } while (!request.after.empty());
  if (keys.empty()) return sim::fail(sim::Error::not_found);
  return keys;
}

sim::Result<bool> HadoopFilesystem::rename_objects(const std::string& source, std::string target) {
  const auto from = stat(source);
  if (!from || !*from) return from.map([](const auto& /*nothing*/) { return false; });
  const auto to = stat(target);
  if (!to) return sim::fail(to.error());
  const bool is_directory = from->value().is_directory;
  if (*to && (is_directory || !to->value().is_directory)) return false;
  if (*to) target = sim::child_of(target, sim::name_of(source));
  if (!is_directory) return store_.rename(source, target);
  auto keys = keys_under(source);
  if (!keys) return sim::fail(keys.error());
  for (const std::string& key : *keys) {
    const sim::s3::CopyObject copy{{target + key.substr(source.size())}, key};
    const auto copied = store_.client().send(copy, sim::StoreClient::kLongestPatience);
    if (!copied) return sim::fail(copied.error());
  }
  return store_.remove(std::move(*keys)).map([] { return true; });
}

}  // namespace revenant::engine
