#pragma once

#include <functional>
#include <vector>

#include "model/data/page.h"

namespace revenant::properties::reference {

using RowList = std::vector<std::size_t>;

[[nodiscard]] model::Row values_at(const model::Page& rows, std::size_t row,
                                   const model::Channels& columns);

/// Calls `visit(key, left rows, right rows)` once for each distinct key on either side, NULL
/// being a value like any other.
void for_each_key(
    const model::Page& left, const model::Channels& left_keys, const model::Page& right,
    const model::Channels& right_keys,
    const std::function<void(const model::Row&, const RowList&, const RowList&)>& visit);

}  // namespace revenant::properties::reference
