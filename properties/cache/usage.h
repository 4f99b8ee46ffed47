#pragma once

#include "properties/core/outcome.h"

namespace revenant::properties {

/// What the caches of a run have done. S3 is read in ranges of `read_size` bytes.
[[nodiscard]] CacheUse cache_use_in(const sim::History& history, std::uint64_t read_size);

}  // namespace revenant::properties
