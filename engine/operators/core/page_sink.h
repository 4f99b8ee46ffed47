#pragma once

#include "engine/operators/core/failure.h"
#include "model/data/page.h"

namespace revenant::engine {

/// An operator: pages are pushed into it, and it pushes its own on. After a failure it is dropped.
class PageSink {
 public:
  virtual ~PageSink() = default;

  /// The page may be empty.
  [[nodiscard]] virtual Fallible<> add(const model::Page& page) = 0;

  /// The input has ended well. Pushes on what it holds, and finishes the next operator.
  [[nodiscard]] virtual Fallible<> finish() = 0;
};

}  // namespace revenant::engine
