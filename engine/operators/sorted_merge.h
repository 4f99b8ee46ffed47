#pragma once

#include <vector>

#include "engine/operators/core/page_source.h"

namespace revenant::engine {

/// Merges sources that are each sorted by `keys`. Order holds only within a file, so without it a
/// bucket of several files would show one segment several times.
class SortedMerge final : public PageSource {
 public:
  SortedMerge(std::vector<std::unique_ptr<PageSource>> sources, model::Channels keys,
              std::size_t page_rows);

  Fallible<SharedRows> next() override;

 private:
  struct Cursor {
    std::unique_ptr<PageSource> source;
    SharedRows page{};
    std::size_t row = 0;
  };

  /// Puts the cursor on the heap if it has rows left.
  [[nodiscard]] Fallible<> refill(std::size_t cursor);
  [[nodiscard]] auto later() const;

  std::vector<Cursor> cursors_;
  model::Channels keys_;
  std::size_t page_rows_;
  std::vector<std::size_t> heap_;  ///< The cursor with the least row is at its front.
  std::size_t opened_ = 0;
};

}  // namespace revenant::engine
