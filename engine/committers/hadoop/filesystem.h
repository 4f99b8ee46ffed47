#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/storage/core/file_store.h"

namespace revenant::engine {

/// A store as Hadoop's committers see it. On S3 it makes the requests of the S3A client, which
/// feigns directories with empty objects whose keys end in a slash.
class HadoopFilesystem {
 public:
  using Entries = std::vector<sim::DirectoryEntry>;

  explicit HadoopFilesystem(sim::FileStore& store)
      : store_(store), is_s3a_(is_s3(store.client().kind())) {}

  /// None if nothing is there. On S3 a HEAD, and then a LIST in case it is a directory.
  [[nodiscard]] sim::Result<std::optional<sim::DirectoryEntry>> stat(const std::string& path);
  [[nodiscard]] sim::Result<bool> exists(const std::string& path);

  /// Both give `not_found` for a missing directory.
  [[nodiscard]] sim::Result<Entries> list(const std::string& directory);
  [[nodiscard]] sim::Result<std::vector<std::string>> list_files(const std::string& directory);

  [[nodiscard]] sim::Status make_directories(const std::string& path);

  /// As output formats create their files: without overwrite.
  [[nodiscard]] sim::Result<std::unique_ptr<sim::FileWriter>> create(const std::string& path) {
    return store_.create_exclusively(path);
  }

  /// A whole small file, with overwrite.
  [[nodiscard]] sim::Status write(const std::string& path, std::string content);
  [[nodiscard]] sim::Result<sim::Bytes> read(const std::string& path) { return store_.read(path); }

  /// A refusal, which committers turn into an exception, is `precondition_failed`. S3A's
  /// rename is in s3a_client.h. Where `posix` refuses one, Hadoop copies and deletes instead, and
  /// into `target` if that is a directory.
  [[nodiscard]] sim::Status rename(const std::string& source, const std::string& target);

  /// A file, or a directory with all under it. It succeeds if nothing is there.
  [[nodiscard]] sim::Status remove(const std::string& path);

  /// The same, with the answer of Hadoop's `delete`: whether something was there. Only HDFS gives
  /// it.
  [[nodiscard]] sim::Result<std::optional<bool>> remove_and_ask(const std::string& path);

  /// For what was just seen. An answer that nothing was there is `precondition_failed`.
  [[nodiscard]] sim::Status remove_existing(const std::string& path);

  /// Both look first. Only `clear` fails if it has gone by the time of the delete.
  [[nodiscard]] sim::Status clear(const std::string& path);
  [[nodiscard]] sim::Status remove_if_there(const std::string& path);

 private:
  [[nodiscard]] sim::Status move_by_copying(const std::string& source, std::string target);
  [[nodiscard]] sim::Status move_children(const std::string& source, const std::string& target);
  [[nodiscard]] sim::Status copy_file(const std::string& source, const std::string& target);

  sim::FileStore& store_;
  bool is_s3a_;
};

}  // namespace revenant::engine
