#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/storage/core/file_store.h"
#include "sim/storage/s3/requests.h"

/// The requests by which Hadoop's S3A client makes a bucket pass for a filesystem.
namespace revenant::engine::s3a {

struct FileStatus {
  sim::DirectoryEntry entry;
  sim::s3::ETag etag{};  ///< Of a file.
  bool is_empty_directory = false;
};

/// A HEAD, and then a LIST in case it is a directory. None if nothing is there.
[[nodiscard]] sim::Result<std::optional<FileStatus>> status_of(sim::FileStore& bucket,
                                                               const std::string& path);

/// At any depth, directory markers too. Gives `not_found` if there is none.
[[nodiscard]] sim::Result<std::vector<FileStatus>> objects_under(sim::FileStore& bucket,
                                                                 const std::string& directory);

/// Copies the objects ten at a time, each only if it still has the ETag that was seen, and then
/// deletes them. False if `source` is missing, or if a look finds a file at `target`, or a
/// directory with files where `source` is a directory.
[[nodiscard]] sim::Result<bool> rename(sim::FileStore& bucket, const std::string& source,
                                       std::string target);

}  // namespace revenant::engine::s3a
