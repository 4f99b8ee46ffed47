#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/storage/core/file_store.h"

namespace revenant::engine {

struct FreshFile {
  std::string path;
  std::unique_ptr<sim::FileWriter> writer;
};

/// Creates a file on a filesystem without overwrite, so that a late create cannot truncate it.
/// Its name is `name("")`, or `name("~1")` and so on if an unanswered try has taken that.
[[nodiscard]] sim::Result<FreshFile> create_fresh_file(
    sim::FileStore& filesystem, const std::function<std::string(const std::string&)>& name);

/// The same for a name that may end in that mark.
[[nodiscard]] sim::Result<FreshFile> create_fresh_file(sim::FileStore& filesystem,
                                                       const std::string& stem);

/// Stores `content` at `path` unless something is there, and returns what is there now: the first
/// writer's content, which may be an earlier try's. After an error the content may still appear.
/// A new file on a filesystem is briefly empty, so there it is written at `temporary` and then
/// moved.
[[nodiscard]] sim::Result<sim::Bytes> create_or_read(sim::FileStore& store, const std::string& path,
                                                     const sim::Bytes& content,
                                                     const std::string& temporary);

/// The two halves of that. After false the record may be anybody's, or be on its way.
[[nodiscard]] bool create_record(sim::FileStore& store, const std::string& path,
                                 const sim::Bytes& content, const std::string& temporary);
[[nodiscard]] sim::Result<sim::Bytes> read_winner(sim::FileStore& store, const std::string& path);

}  // namespace revenant::engine
