#pragma once

#include "model/data/page.h"
#include "model/table/statistics.h"

namespace revenant::engine {

/// Of `count` rows of `page` from `first` on.
[[nodiscard]] model::Statistics statistics_of(const model::Page& page, std::size_t first,
                                              std::size_t count);

void merge_into(model::Statistics& total, const model::Statistics& part);

}  // namespace revenant::engine
