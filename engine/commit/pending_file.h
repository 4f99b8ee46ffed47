#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/commit/context.h"
#include "sim/storage/core/file_store.h"
#include "sim/storage/s3/requests.h"

namespace revenant::engine {

/// A file that is written and not yet visible: a pending upload on S3, a hidden file elsewhere.
struct PendingFile {
  std::string path;           ///< Its final name.
  std::string hidden_path{};  ///< Empty on S3.
  sim::s3::UploadId upload{};
  std::vector<sim::s3::Part> parts{};
};

/// Starts a file that `publish` will show at `path`. On a filesystem it waits in the hidden
/// directory `hidden_folder`. Closing the writer adds it to `closed`, which must outlive the
/// writer.
[[nodiscard]] sim::Result<std::unique_ptr<sim::FileWriter>> open_pending(
    sim::FileStore& store, std::string path, const std::string& hidden_folder,
    std::vector<PendingFile>& closed);

/// Makes `file` visible in one step. If that fails and its final name exists, it was done before.
[[nodiscard]] sim::Status publish(sim::FileStore& store, const PendingFile& file);

/// Removes `files` as far as it can.
void discard(sim::FileStore& store, const std::vector<PendingFile>& files);

/// The names of the scopes in which to work on `files` in parallel.
[[nodiscard]] std::vector<std::string> labels_of(const std::vector<PendingFile>& files);

/// A line for each file. Encodings can be concatenated.
[[nodiscard]] std::string encode_pending(const std::vector<PendingFile>& files);
[[nodiscard]] sim::Result<std::vector<PendingFile>> decode_pending(std::string_view text);

/// Publishes them side by side.
[[nodiscard]] sim::Status publish_all(CommitContext& context,
                                      const std::vector<PendingFile>& files);

}  // namespace revenant::engine
