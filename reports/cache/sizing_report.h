#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "reports/cache/hit_curve.h"

namespace revenant::reports {

/// The hit ratio of `trace` at each of `sizes`, under LRU and under Belady's rule.
[[nodiscard]] std::string sizing_text(const CacheTrace& trace, const LruCurve& curve,
                                      std::span<const std::uint64_t> sizes);

/// The same, and the whole curve of LRU.
[[nodiscard]] std::string sizing_json(const CacheTrace& trace, const LruCurve& curve,
                                      std::span<const std::uint64_t> sizes);

}  // namespace revenant::reports
