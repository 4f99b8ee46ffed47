#pragma once

#include "scenarios/frontends/http/front_end.h"
#include "scenarios/frontends/s3/gateway.h"
#include "scenarios/frontends/webhdfs/gateway.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// The one through which programs reach `store`, or null if there is none.
[[nodiscard]] inline const FrontEnd* front_end_for(sim::StoreKind store) {
  if (is_s3(store)) return &s3_front_end();
  return store == sim::StoreKind::hdfs ? &webhdfs_front_end() : nullptr;
}

}  // namespace revenant::scenarios
