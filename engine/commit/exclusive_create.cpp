#include "engine/commit/exclusive_create.h"

#include <utility>

#include "sim/storage/paths.h"
#include "sim/storage/s3_requests.h"

namespace revenant::engine {
namespace {

bool move_into_place(sim::FileStore& store, const std::string& path, const sim::Bytes& content,
                     const std::string& aside) {
  const auto file = create_fresh_file(store, aside);
  return file && file->writer->write(content) && file->writer->close() &&
         store.make_directories(sim::parent_of(path)) &&
         store.rename_exclusively(file->path, path).value_or(false);
}

}  // namespace

sim::Result<FreshFile> create_fresh_file(sim::FileStore& filesystem, const std::string& stem) {
  return create_fresh_file(filesystem, [&](const std::string& mark) { return stem + mark; });
}

sim::Result<FreshFile> create_fresh_file(
    sim::FileStore& filesystem, const std::function<std::string(const std::string&)>& name) {
  for (int taken = 0;; ++taken) {
    std::string path = name(taken == 0 ? "" : '~' + std::to_string(taken));
    auto writer = filesystem.create_exclusively(path);
    if (writer) return FreshFile{std::move(path), std::move(*writer)};
    if (writer.error() != sim::Error::already_exists) return sim::fail(writer.error());
  }
}

sim::Result<sim::Bytes> create_or_read(sim::FileStore& store, const std::string& path,
                                       const sim::Bytes& content, const std::string& aside) {
  const bool created = is_s3(store.client().kind())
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
