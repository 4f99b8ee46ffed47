#include "engine/commit/exclusive_create.h"

#include <utility>

#include "sim/storage/hdfs_files.h"
#include "sim/storage/paths.h"
#include "sim/storage/s3_requests.h"

namespace revenant::engine {
namespace {

bool move_into_place(sim::FileStore& store, const std::string& path, const sim::Bytes& content,
                     const std::string& aside) {
  const auto file = create_fresh_file(store.client(), aside);
  return file && file->writer->write(content) && file->writer->close() &&
         store.make_directories(sim::parent_of(path)) &&
         store.rename(file->path, path).value_or(false);
}

}  // namespace

sim::Result<FreshFile> create_fresh_file(const sim::StoreClient& filesystem,
                                         const std::string& stem) {
  for (int taken = 0;; ++taken) {
    std::string path = taken == 0 ? stem : stem + '~' + std::to_string(taken);
    auto writer = sim::hdfs::open_writer(filesystem, {{path}, false});
    if (writer) return FreshFile{std::move(path), std::move(*writer)};
    if (writer.error() != sim::Error::already_exists) return sim::fail(writer.error());
  }
}

sim::Result<sim::Bytes> create_or_read(sim::FileStore& store, const std::string& path,
                                       const sim::Bytes& content, const std::string& aside) {
  const bool created = store.client().kind() == sim::StoreKind::s3
                           ? store.client()
                                 .send(sim::s3::PutObject{{path}, content, {.if_absent = true}})
                                 .has_value()
                           : move_into_place(store, path, content, aside);
  if (created) return content;
  auto existing = store.read(path);
  // Finding nothing settles nothing: an unanswered create may be on its way.
  if (!existing && existing.error() == sim::Error::not_found)
    return sim::fail(sim::Error::unavailable);
  return existing;
}

}  // namespace revenant::engine
