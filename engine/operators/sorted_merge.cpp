#include "engine/operators/sorted_merge.h"

#include <algorithm>

namespace revenant::engine {

SortedMerge::SortedMerge(std::vector<std::unique_ptr<PageSource>> sources, model::Channels keys,
                         std::size_t page_rows)
    : keys_(std::move(keys)), page_rows_(page_rows) {
  for (auto& source : sources) cursors_.push_back({std::move(source)});
}

// Ties go to the earlier source, so the order does not depend on the library's heap.
auto SortedMerge::later() const {
  return [this](std::size_t left, std::size_t right) {
    const int sign = cursors_[left].page->compare(keys_, cursors_[left].row, *cursors_[right].page,
                                                  cursors_[right].row);
    return sign == 0 ? left > right : sign > 0;
  };
}

Fallible<SharedRows> SortedMerge::next() {
  while (opened_ < cursors_.size()) {
    if (auto filled = refill(opened_++); !filled) return tl::unexpected(std::move(filled.error()));
  }
  if (heap_.empty()) return nullptr;
  auto merged = std::make_shared<model::Page>(cursors_[heap_.front()].page->slice(0, 0));
  while (!heap_.empty() && merged->rows < page_rows_) {
    std::pop_heap(heap_.begin(), heap_.end(), later());
    const std::size_t least = heap_.back();
    heap_.pop_back();
    Cursor& cursor = cursors_[least];
    const Cursor* rival = heap_.empty() ? nullptr : &cursors_[heap_.front()];
    const std::size_t limit = std::min(cursor.page->rows, cursor.row + page_rows_ - merged->rows);
    std::size_t end = cursor.row + 1;
    while (end < limit &&
           (rival == nullptr || cursor.page->compare(keys_, end, *rival->page, rival->row) <= 0))
      ++end;
    merged->add_range(*cursor.page, cursor.row, end - cursor.row);
    cursor.row = end;
    if (auto filled = refill(least); !filled) return tl::unexpected(std::move(filled.error()));
  }
  return merged;
}

Fallible<> SortedMerge::refill(std::size_t cursor) {
  auto& [source, page, row] = cursors_[cursor];
  while (!page || row == page->rows) {
    auto following = source->next();
    if (!following) return tl::unexpected(std::move(following.error()));
    if (!*following) return {};
    page = std::move(*following);
    row = 0;
  }
  heap_.push_back(cursor);
  std::push_heap(heap_.begin(), heap_.end(), later());
  return {};
}

}  // namespace revenant::engine
