#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/storage/core/store_client.h"

namespace revenant::sim {

/// A file being written. Dropping it unclosed cleans nothing up.
class FileWriter {
 public:
  virtual ~FileWriter() = default;
  [[nodiscard]] virtual Status write(const Bytes& bytes) = 0;
  [[nodiscard]] virtual Status close() = 0;
};

/// Files and directories on any kind of store, as Hadoop's `FileSystem` offers them.
/// Every call blocks, and retries as `StoreClient` does.
class FileStore {
 public:
  [[nodiscard]] static std::unique_ptr<FileStore> connect(Process& process, StoreAddress address);

  explicit FileStore(StoreClient client) : client_(client) {}
  virtual ~FileStore() = default;

  /// For the requests that only one kind of store has.
  [[nodiscard]] const StoreClient& client() const { return client_; }

  /// One page of a directory's children. On S3 a directory exists if some key lies under it.
  [[nodiscard]] virtual Result<Listing> list_existing(const std::string& directory,
                                                      const std::string& after) = 0;

  /// The same, but a missing directory is empty.
  [[nodiscard]] Result<Listing> list_page(const std::string& directory, const std::string& after);

  /// All the pages of a directory that exists.
  [[nodiscard]] Result<std::vector<DirectoryEntry>> list_directory(const std::string& directory);

  /// The paths of all the files under `directory`, at any depth.
  [[nodiscard]] Result<std::vector<std::string>> list_files(const std::string& directory);

  /// The whole file. Gives `precondition_failed` if it is replaced between two ranges.
  [[nodiscard]] virtual Result<Bytes> read(const std::string& path) = 0;

  /// On S3 it finds no directory.
  [[nodiscard]] virtual Result<DirectoryEntry> stat(const std::string& path) = 0;
  [[nodiscard]] Result<bool> exists(const std::string& path) { return found(stat(path)); }

  /// Repeats `look`, which asks for a file that is known to exist, while a cached miss may hide it.
  template <class Look>
  [[nodiscard]] auto despite_lag(const Look& look) {
    for (int tries = 1;; ++tries) {
      auto seen = look();
      if (seen || seen.error() != Error::not_found ||
          !capabilities(client_.kind()).is_eventually_consistent || !client_.back_off(tries))
        return seen;
    }
  }

  /// Starts a file, replacing any that is there: on a filesystem now, on S3 at `close`.
  [[nodiscard]] virtual Result<std::unique_ptr<FileWriter>> create(const std::string& path) = 0;

  /// The same, but gives `already_exists` if there is one, which may be from its own first try.
  /// On S3 that is only a look beforehand.
  [[nodiscard]] virtual Result<std::unique_ptr<FileWriter>> create_exclusively(
      const std::string& path) = 0;

  /// Makes a file's content, or the names in a directory, outlast a crash. Only a local disk can
  /// lose them.
  [[nodiscard]] virtual Status sync(const std::string& /*path*/) { return {}; }

  /// Creates, writes and closes.
  [[nodiscard]] Status write(const std::string& path, const Bytes& content);

  /// Does nothing on S3.
  [[nodiscard]] virtual Status make_directories(const std::string& path) = 0;

  /// Moves a file, and answers false if it is missing. On a filesystem this is atomic; if `target`
  /// exists, HDFS answers false and POSIX replaces it. On S3 it is a copy, which overwrites, and
  /// then a delete.
  [[nodiscard]] virtual Result<bool> rename(const std::string& source,
                                            const std::string& target) = 0;

  /// The same, but no filesystem replaces `target`.
  [[nodiscard]] virtual Result<bool> rename_exclusively(const std::string& source,
                                                        const std::string& target) {
    return rename(source, target);
  }

  /// The same, but a refusal is `not_found`, unless `target` exists: an earlier try has moved it.
  [[nodiscard]] Status rename_or_find(const std::string& source, const std::string& target);

  /// Removes files. Absent ones count as removed.
  [[nodiscard]] virtual Status remove(std::vector<std::string> paths) = 0;

  /// Removes a directory and all under it: atomically on HDFS, and elsewhere piece by piece.
  [[nodiscard]] virtual Status remove_tree(const std::string& directory) = 0;

 private:
  StoreClient client_;
};

}  // namespace revenant::sim
