#pragma once

#include <memory>

#include "sim/storage/core/file_store.h"

namespace revenant::sim::posix {

/// For a shared filesystem or a local disk.
[[nodiscard]] std::unique_ptr<FileStore> files_on(StoreClient client);

}  // namespace revenant::sim::posix
