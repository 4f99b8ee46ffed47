#pragma once

#include <memory>
#include <string>

#include "sim/storage/file_store.h"
#include "sim/storage/hdfs_requests.h"

namespace revenant::sim::hdfs {

[[nodiscard]] std::unique_ptr<FileStore> files_on(StoreClient client);

/// Sends `request` and returns the new file's writer. Without overwrite, a retry can get
/// `already_exists` from its own first try.
[[nodiscard]] Result<std::unique_ptr<FileWriter>> open_writer(StoreClient client,
                                                              const Create& request);

}  // namespace revenant::sim::hdfs
