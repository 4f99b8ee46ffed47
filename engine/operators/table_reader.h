#pragma once

#include <functional>

#include "engine/operators/core/page_source.h"
#include "engine/planner/operator_tree.h"
#include "sim/hooks/knob.h"
#include "sim/storage/core/file_store.h"

namespace revenant::engine {

struct OpenedFile {
  sim::Bytes content;
  std::shared_ptr<void> pin{};  ///< It is held until the file is decoded.
};

/// Where a scan gets its splits, and whom it tells of them.
struct SplitFeed {
  /// Blocks for a split. None means that there are no more.
  std::function<Fallible<std::optional<model::Split>>()> take;
  /// Blocks for the whole file of a split.
  std::function<Fallible<OpenedFile>(const model::Split&)> open;
  /// Is told of each split once it is decoded to its end, and of its number of rows.
  std::function<void(const model::Split&, std::size_t)> on_read;
};

/// Reads one unit's share of a table, a temporary one included. `scan` and `values` must outlive
/// it.
[[nodiscard]] std::unique_ptr<PageSource> open_scan(const TableScan& scan,
                                                    const sim::KnobValues& values, SplitFeed feed);

}  // namespace revenant::engine
