#pragma once

#include <memory>

#include "engine/operators/core/operator_context.h"

namespace revenant::engine {

/// `aggregation` with the bug `lose-deferred-tail`. `pre_grouped` must outlive it.
[[nodiscard]] std::unique_ptr<PageSink> losing_deferred_tails(std::unique_ptr<PageSink> aggregation,
                                                              const model::Channels& pre_grouped);

}  // namespace revenant::engine
