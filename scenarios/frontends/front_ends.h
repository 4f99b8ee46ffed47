#pragma once

#include "scenarios/frontends/http/front_end.h"
#include "scenarios/frontends/s3/gateway.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// The one through which programs reach `store`, or null if there is none.
[[nodiscard]] inline const FrontEnd* front_end_for(sim::StoreKind store) {
  return is_s3(store) ? &s3_front_end() : nullptr;
}

}  // namespace revenant::scenarios
