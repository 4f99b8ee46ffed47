#pragma once

#include "scenarios/frontends/http/front_end.h"

namespace revenant::scenarios {

/// Hadoop's REST protocol for HDFS. The `user.name` of a request must start with the login's access
/// key.
///
/// It stands for the native client, and makes that client's calls. So it repeats a failed call
/// itself, under one call id, and always answers. A closed connection would make the JDK send the
/// request again as a new call, and a rename would then be refused because of its own first try.
[[nodiscard]] const FrontEnd& webhdfs_front_end();

}  // namespace revenant::scenarios
