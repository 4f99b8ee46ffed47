#include "engine/operators/table_writer.h"

#include <utility>

#include "engine/messages/settings.h"
#include "engine/operators/statistics.h"
#include "model/data/copy_format.h"
#include "sim/storage/knobs.h"

namespace revenant::engine {

TableWriter::TableWriter(TaskCommitter& committer, const sim::KnobValues& knobs, OnFile on_file)
    : committer_(committer),
      file_rows_(knobs.size(knobs::file_rows)),
      flush_size_(knobs.size(sim::store_knobs::part_size)),
      on_file_(std::move(on_file)) {}

Fallible<> TableWriter::add(const model::Page& page) {
  for (std::size_t row = 0; row < page.rows; ++row) {
    if (const auto added = add_row(page, row); !added)
      return store_failure("write a file", added.error());
  }
  return {};
}

Fallible<> TableWriter::finish() {
  if (const auto closed = close_file(); !closed)
    return store_failure("write a file", closed.error());
  return {};
}

sim::Status TableWriter::add_row(const model::Page& page, std::size_t row) {
  if (!file_) {
    auto opened = committer_.open(files_opened_++);
    if (!opened) return sim::fail(opened.error());
    file_ = std::move(*opened);
    unwritten_ = model::kCopyHeader;
    statistics_ = {.files = 1};
  }
  model::append_copy_row(page, row, unwritten_);
  count_row(page, row, statistics_);
  if (statistics_.rows == file_rows_) return close_file();
  return unwritten_.size() >= flush_size_ ? flush() : sim::Status{};
}

sim::Status TableWriter::flush() {
  return file_->write(written_.emplace_back(std::exchange(unwritten_, {})));
}

sim::Status TableWriter::close_file() {
  if (!file_) return {};
  unwritten_ += model::kCopyTrailer;
  if (auto flushed = flush(); !flushed) return flushed;
  if (auto closed = std::exchange(file_, nullptr)->close(); !closed) return closed;
  on_file_(std::move(statistics_), sim::Bytes::join(std::exchange(written_, {})).hash());
  return {};
}

}  // namespace revenant::engine
