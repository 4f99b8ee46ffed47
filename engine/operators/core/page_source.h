#pragma once

#include <memory>

#include "engine/operators/core/failure.h"
#include "model/data/page.h"

namespace revenant::engine {

using SharedRows = std::shared_ptr<const model::Page>;

/// Where a fragment's rows come from. A table, a materialized exchange and a streaming one look
/// the same through it, as they do through `PageSink` to the fragment that fills them.
class PageSource {
 public:
  virtual ~PageSource() = default;

  /// Blocks for the next page, which may be empty. Null only once every row has been delivered.
  [[nodiscard]] virtual Fallible<SharedRows> next() = 0;
};

}  // namespace revenant::engine
