#pragma once

#include <memory>

#include <revenant/store.h>

#include "sim/cluster/process.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios::package {

[[nodiscard]] std::unique_ptr<Store> public_store(sim::Process& process, sim::StoreAddress address);

}  // namespace revenant::scenarios::package
