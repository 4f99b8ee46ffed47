#pragma once

#include "scenarios/frontends/http/front_end.h"

namespace revenant::scenarios {

/// S3's REST protocol. A request must be signed or presigned with the login's access key; the
/// signature itself is not checked.
[[nodiscard]] const FrontEnd& s3_front_end();

}  // namespace revenant::scenarios
