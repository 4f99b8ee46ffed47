#include "engine/commit/exclusive_create.h"

#include <utility>

#include "engine/config/bugs/dropped_rules.h"
#include "sim/storage/core/paths.h"
#include "sim/storage/s3/upload.h"

namespace revenant::engine {
namespace {

bool move_into_place(sim::FileStore& store, const std::string& path, const sim::Bytes& content,
                     const std::string& temporary) {
  if (store.client().knobs().is_on(bugs::record_written_in_place)) {
    const auto writer = store.create_exclusively(path);
    return writer && (*writer)->write(content) && (*writer)->close();
  }
  const auto file = create_fresh_file(store, temporary);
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

bool create_record(sim::FileStore& store, const std::string& path, const sim::Bytes& content,
                   const std::string& temporary) {
  const sim::StoreClient& client = store.client();
  if (!is_s3(client.kind())) return move_into_place(store, path, content, temporary);
  if (!capabilities(client.kind()).has_conditional_writes &&
      client.knobs().is_on(bugs::record_on_lagging_store))
    return store.exists(path) == false && store.write(path, content);
  return sim::s3::put_conditionally(client, {{path}, content, {.if_absent = true}}).has_value();
}

sim::Result<sim::Bytes> read_winner(sim::FileStore& store, const std::string& path) {
  auto existing = store.read(path);
  // Finding nothing settles nothing: an unanswered create may be on its way.
  if (!existing && existing.error() == sim::Error::not_found)
    return sim::fail(sim::Error::unavailable);
  return existing;
}

sim::Result<sim::Bytes> create_or_read(sim::FileStore& store, const std::string& path,
                                       const sim::Bytes& content, const std::string& temporary) {
  return create_record(store, path, content, temporary) ? content : read_winner(store, path);
}

}  // namespace revenant::engine
