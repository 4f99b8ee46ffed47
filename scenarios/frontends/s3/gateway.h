#pragma once

#include "scenarios/frontends/http/front_end.h"

namespace revenant::scenarios {

/// S3's REST protocol. A request must be signed or presigned with the login's access key; the
/// signature itself is not checked. Each is at most one call to the store, and if that times out
/// the connection is closed.
[[nodiscard]] const FrontEnd& s3_front_end();

}  // namespace revenant::scenarios
