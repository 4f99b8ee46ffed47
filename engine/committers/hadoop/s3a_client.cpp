#include "engine/committers/hadoop/s3a_client.h"

#include <algorithm>
#include <span>

#include "sim/cluster/fiber_group.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine::s3a {
namespace {

/// `RENAME_PARALLEL_LIMIT`: a batch of so many ends before the next begins.
constexpr std::size_t kCopiesAtOnce = 10;

sim::Status copy(sim::FileStore& bucket, const FileStatus& object, std::string target) {
  sim::s3::CopyObject request{{std::move(target)}, object.entry.path};
  request.source_if_match = object.etag;
  return sim::status_of(bucket.client().send(request, sim::StoreClient::kLongestTimeout));
}

sim::Status move_directory(sim::FileStore& bucket, const std::string& source,
                           const std::string& target) {
  const auto objects = objects_under(bucket, source);
  if (!objects) return sim::fail(objects.error());
  std::vector<std::string> keys;
  for (std::size_t first = 0; first < objects->size(); first += kCopiesAtOnce) {
    const auto batch =
        std::span(*objects).subspan(first, std::min(kCopiesAtOnce, objects->size() - first));
    std::vector<std::string> names;
    for (const FileStatus& object : batch)
      names.push_back('.' + keys.emplace_back(object.entry.path).substr(source.size()));
    auto copied = sim::in_parallel(
        bucket.client().process(), names, kCopiesAtOnce,
        [&](std::size_t i) { return copy(bucket, batch[i], target + names[i].substr(1)); });
    if (!copied) return copied;
  }
  return bucket.remove(std::move(keys));
}

}  // namespace

sim::Result<std::optional<FileStatus>> status_of(sim::FileStore& bucket, const std::string& path) {
  const auto object = bucket.client().send(sim::s3::HeadObject{{path}});
  if (object) return FileStatus{{path, object->size}, object->etag};
  if (object.error() != sim::Error::not_found) return sim::fail(object.error());
  const auto children = bucket.list_existing(path, "");
  if (children)
    return FileStatus{{path, 0, true}, {}, children->entries.empty() && children->next.empty()};
  if (children.error() != sim::Error::not_found) return sim::fail(children.error());
  return std::nullopt;
}

sim::Result<std::vector<FileStatus>> objects_under(sim::FileStore& bucket,
                                                   const std::string& directory) {
  std::vector<FileStatus> objects;
  sim::s3::ListObjects request{.prefix = directory + '/', .with_details = true};
  do {
    auto page = bucket.client().send(request);
    if (!page) return sim::fail(page.error());
    for (std::size_t i = 0; i < page->entries.size(); ++i)
      objects.push_back({std::move(page->entries[i]), page->details[i].etag});
    request.after = std::move(page->next);
  } while (!request.after.empty());
  if (objects.empty()) return sim::fail(sim::Error::not_found);
  return objects;
}

sim::Result<bool> rename(sim::FileStore& bucket, const std::string& source, std::string target) {
  const auto from = status_of(bucket, source);
  if (!from || !*from) return from.map([](const auto& /*nothing*/) { return false; });
  const auto to = status_of(bucket, target);
  if (!to) return sim::fail(to.error());
  if (from->value().entry.is_directory) {
    if (*to && !to->value().is_empty_directory) return false;
    return move_directory(bucket, source, target).map([] { return true; });
  }
  if (*to && !to->value().entry.is_directory) return false;
  if (*to) target = sim::child_of(target, sim::name_of(source));
  return sim::found(copy(bucket, from->value(), std::move(target)).and_then([&] {
    return bucket.client().send(sim::s3::DeleteObject{{source}});
  }));
}

}  // namespace revenant::engine::s3a
