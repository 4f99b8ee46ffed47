#pragma once

#include <memory>

#include "sim/storage/core/file_store.h"

namespace revenant::sim::hdfs {

[[nodiscard]] std::unique_ptr<FileStore> files_on(StoreClient client);

}  // namespace revenant::sim::hdfs
