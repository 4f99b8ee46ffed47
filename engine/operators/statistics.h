#pragma once

#include "model/data/page.h"
#include "model/table/statistics.h"

namespace revenant::engine {

/// Counts row `row` of `page` into `statistics`.
void count_row(const model::Page& page, std::size_t row, model::Statistics& statistics);

void merge_into(model::Statistics& total, const model::Statistics& part);

}  // namespace revenant::engine
