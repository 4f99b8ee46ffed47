#include "engine/committers/hadoop/filesystem.h"

#include "engine/committers/hadoop/s3a_client.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/hdfs/files.h"
#include "sim/storage/posix/requests.h"
#include "sim/storage/s3/requests.h"

namespace revenant::engine {

sim::Result<std::optional<sim::DirectoryEntry>> HadoopFilesystem::stat(const std::string& path) {
  if (is_s3a_)
    return s3a::status_of(store_, path).map([](const std::optional<s3a::FileStatus>& status) {
      return status ? std::optional(status->entry) : std::nullopt;
    });
  auto entry = store_.stat(path);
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
    return s3a::objects_under(store_, directory).map([](const auto& objects) {
      std::vector<std::string> keys;
      for (const s3a::FileStatus& object : objects) {
        if (!object.entry.path.ends_with('/')) keys.push_back(object.entry.path);
      }
      return keys;
    });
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
  const auto moved = is_s3a_ ? s3a::rename(store_, source, target) : store_.rename(source, target);
  if (!moved || *moved) return sim::status_of(moved);
  return capabilities(store_.client().kind()).rename_replaces
             ? move_by_copying(source, target)
             : sim::fail(sim::Error::precondition_failed);
}

sim::Status HadoopFilesystem::remove(const std::string& path) {
  if (!is_s3a_) return store_.remove_tree(path);
  const auto entry = stat(path);
  if (!entry || !*entry) return sim::status_of(entry);
  return entry->value().is_directory
             ? store_.remove_tree(path)
             : sim::status_of(store_.client().send(sim::s3::DeleteObject{{path}}));
}

sim::Result<std::optional<bool>> HadoopFilesystem::remove_and_ask(const std::string& path) {
  const sim::StoreClient& client = store_.client();
  if (client.kind() != sim::StoreKind::hdfs)
    return remove(path).map([] { return std::optional<bool>(); });
  return client.send(sim::hdfs::Delete{{path}, true, sim::hdfs::new_call(client.process())})
      .map([](bool was_there) { return std::optional(was_there); });
}

sim::Status HadoopFilesystem::remove_existing(const std::string& path) {
  return remove_and_ask(path).and_then([](std::optional<bool> was_there) {
    return was_there.value_or(true) ? sim::Status{} : sim::fail(sim::Error::precondition_failed);
  });
}

sim::Status HadoopFilesystem::clear(const std::string& path) {
  return exists(path).and_then(
      [&](bool is_there) { return is_there ? remove_existing(path) : sim::Status{}; });
}

sim::Status HadoopFilesystem::remove_if_there(const std::string& path) {
  return exists(path).and_then(
      [&](bool is_there) { return is_there ? remove(path) : sim::Status{}; });
}

// `FileUtil.copy`, with the source deleted piece by piece.
sim::Status HadoopFilesystem::move_by_copying(const std::string& source, std::string target) {
  const auto from = store_.stat(source);
  if (!from) return sim::fail(from.error());
  auto to = stat(target);
  if (to && *to && to->value().is_directory) {
    target = sim::child_of(target, sim::name_of(source));
    to = stat(target);
    if (to && *to && to->value().is_directory) return sim::fail(sim::Error::is_a_directory);
  }
  if (!to) return sim::fail(to.error());
  return (from->is_directory ? move_children(source, target) : copy_file(source, target))
      .and_then([&] { return store_.remove_tree(source); });
}

sim::Status HadoopFilesystem::move_children(const std::string& source, const std::string& target) {
  const auto children = store_.make_directories(target).and_then([&] { return list(source); });
  if (!children) return sim::fail(children.error());
  for (const sim::DirectoryEntry& child : *children) {
    auto moved = move_by_copying(child.path, sim::child_of(target, sim::name_of(child.path)));
    if (!moved) return moved;
  }
  return {};
}

// The copy is there, and empty, before it is filled.
sim::Status HadoopFilesystem::copy_file(const std::string& source, const std::string& target) {
  const auto copy = [&](std::size_t length) {
    return sim::status_of(store_.client().send(sim::posix::Copy{{target}, source, length}));
  };
  return store_.make_directories(sim::parent_of(target))
      .and_then([&] { return copy(0); })
      .and_then([&] { return copy(std::string::npos); });
}

}  // namespace revenant::engine
