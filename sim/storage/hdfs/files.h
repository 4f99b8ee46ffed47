#pragma once

#include <memory>

#include "sim/storage/core/file_store.h"
#include "sim/storage/hdfs/requests.h"

namespace revenant::sim::hdfs {

[[nodiscard]] std::unique_ptr<FileStore> files_on(StoreClient client);

[[nodiscard]] inline CallId new_call(Process& process) {
  return CallId{process.random("call id").next()};
}

}  // namespace revenant::sim::hdfs
