#pragma once

#include "engine/config/settings.h"
#include "engine/operators/core/memory.h"
#include "engine/operators/core/page_sink.h"

namespace revenant::engine {

/// What the operators of one attempt share.
struct OperatorContext {
  const sim::KnobValues& knobs;
  MemoryPool& memory;
  bool is_first_unit = true;  ///< Gathered rows come here, so only here is "no rows" a group.

  [[nodiscard]] std::size_t page_rows() const { return knobs.size(knobs::page_rows); }

  /// Adds `rows` to `sink` in pages of at most `page_rows`.
  [[nodiscard]] Fallible<> add_in_pages(const model::Page& rows, PageSink& sink) const {
    const std::size_t most = page_rows();
    if (rows.rows <= most) return sink.add(rows);
    for (std::size_t first = 0; first < rows.rows; first += most) {
      if (auto added = sink.add(rows.slice(first, std::min(most, rows.rows - first))); !added)
        return added;
    }
    return {};
  }
};

}  // namespace revenant::engine
