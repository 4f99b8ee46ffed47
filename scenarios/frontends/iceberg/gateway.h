#pragma once

#include "scenarios/frontends/http/front_end.h"

namespace revenant::scenarios {

/// Iceberg's REST catalog under /v1/, and S3 for all other paths. The catalog's bearer token is the
/// login's access key. Each request is at most one call, to `Session::catalog`.
[[nodiscard]] const FrontEnd& iceberg_front_end();

}  // namespace revenant::scenarios
