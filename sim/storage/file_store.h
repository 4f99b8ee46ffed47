#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/storage/store_client.h"

namespace revenant::sim {

/// A file being written. Dropping it unclosed cleans nothing up.
class FileWriter {
 public:
  virtual ~FileWriter() = default;
  [[nodiscard]] virtual Status write(const Bytes& bytes) = 0;
  [[nodiscard]] virtual Status close() = 0;
};

/// Files and directories on either kind of store, as Hadoop's `FileSystem` offers them.
/// Every call blocks, and retries as `StoreClient` does.
class FileStore {
 public:
  [[nodiscard]] static std::unique_ptr<FileStore> connect(Process& process, StoreAddress address);

  explicit FileStore(StoreClient client) : client_(client) {}
  virtual ~FileStore() = default;

  /// For the requests that only one kind of store has.
  [[nodiscard]] const StoreClient& client() const { return client_; }

  /// One page of a directory's children. A missing directory is empty.
  [[nodiscard]] virtual Result<Listing> list_page(const std::string& directory,
                                                  const std::string& after) = 0;

  /// The paths of all the files under `directory`, at any depth.
  [[nodiscard]] Result<std::vector<std::string>> list_files(const std::string& directory);

  /// The whole file. Gives `precondition_failed` if it is replaced between two ranges.
  [[nodiscard]] virtual Result<Bytes> read(const std::string& path) = 0;

  [[nodiscard]] virtual Result<bool> exists(const std::string& path) = 0;

  /// Starts a file, replacing any that is there: on a filesystem now, on S3 at `close`.
  [[nodiscard]] virtual Result<std::unique_ptr<FileWriter>> create(const std::string& path) = 0;

  /// Creates, writes and closes.
  [[nodiscard]] Status write(const std::string& path, const Bytes& content);

  /// Does nothing on S3.
  [[nodiscard]] virtual Status make_directories(const std::string& path) = 0;

  /// Moves a file, and answers false if it is missing. On a filesystem this is atomic, and also
  /// false if `target` exists. On S3 it is a copy, which overwrites, and then a delete.
  [[nodiscard]] virtual Result<bool> rename(const std::string& source,
                                            const std::string& target) = 0;

  /// The same, but a refusal is `not_found`, unless `target` exists: an earlier try has moved it.
  [[nodiscard]] Status rename_or_find(const std::string& source, const std::string& target);

  /// Removes files. Absent ones count as removed.
  [[nodiscard]] virtual Status remove(std::vector<std::string> paths) = 0;

  /// Removes a directory and all under it: atomically on a filesystem, page by page on S3.
  [[nodiscard]] virtual Status remove_tree(const std::string& directory) = 0;

 private:
  StoreClient client_;
};

}  // namespace revenant::sim
