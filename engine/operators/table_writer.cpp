#include "engine/operators/table_writer.h"

#include "engine/config/settings.h"
#include "engine/operators/statistics.h"
#include "model/data/copy_format.h"
#include "sim/storage/core/knobs.h"

namespace revenant::engine {

TableWriter::TableWriter(const model::TableInfo& table, TaskCommitter& committer,
                         const sim::KnobValues& knobs, OnFile on_file)
    : table_(table),
      committer_(committer),
      file_rows_(table.relation ? SIZE_MAX : knobs.size(knobs::file_rows)),
      flush_size_(knobs.size(sim::store_knobs::part_size)),
      on_file_(std::move(on_file)) {}

Fallible<> TableWriter::add(const model::Page& page) {
  sim::Status added;
  if (table_.relation) {
    added = add_numbered(page);
  } else if (table_.layout.bucketed_by.empty() && table_.layout.partitioned_by.empty()) {
    added = add_to({}, page);
  } else {
    for (const auto& [place, rows] : model::rows_by_place(table_, page)) {
      if (added) added = add_to(place, page.select(rows));
    }
  }
  return added ? Fallible<>{} : store_failure("write a file", added.error());
}

Fallible<> TableWriter::finish() {
  for (auto& [place, file] : files_) {
    if (const auto closed = close(file); !closed)
      return store_failure("write a file", closed.error());
  }
  return {};
}

sim::Status TableWriter::add_numbered(model::Page page) {
  std::map<model::Bucket, std::vector<model::RowIndex>> members;
  for (model::RowIndex row = 0; row < page.rows; ++row)
    members[static_cast<model::Bucket>(page.columns.back().key_bits(row))].push_back(row);
  page.columns.pop_back();
  for (const auto& [partition, rows] : members) {
    if (auto added = add_to({{}, partition}, page.select(rows)); !added) return added;
  }
  return {};
}

sim::Status TableWriter::add_to(const model::Place& place, const model::Page& page) {
  OpenFile& file = files_[place];
  for (std::size_t row = 0; row < page.rows;) {
    if (auto opened = open(place, file); !opened) return opened;
    const std::size_t count = std::min(page.rows - row, file_rows_ - file.statistics.rows);
    merge_into(file.statistics, statistics_of(page, row, count));
    for (const std::size_t end = row + count; row < end; ++row) {
      if (file.unwritten.size() >= flush_size_) {
        if (auto flushed = flush(file); !flushed) return flushed;
      }
      model::append_copy_row(page, row, file.unwritten);
    }
    if (file.statistics.rows < file_rows_) continue;
    if (auto closed = close(file); !closed) return closed;
  }
  return {};
}

sim::Status TableWriter::open(const model::Place& place, OpenFile& file) {
  if (file.writer) return {};
  auto opened = committer_.open({files_opened_++, place.partition,
                                 table_.layout.bucketed_by.empty() && !table_.relation
                                     ? ""
                                     : model::bucket_suffix(place.bucket)});
  if (!opened) return sim::fail(opened.error());
  file = {std::move(*opened), std::string(model::kCopyHeader), {}, {.files = 1}};
  return {};
}

sim::Status TableWriter::close(OpenFile& file) {
  if (!file.writer) return {};
  file.unwritten += model::kCopyTrailer;
  if (auto flushed = flush(file); !flushed) return flushed;
  if (auto closed = std::exchange(file.writer, nullptr)->close(); !closed) return closed;
  on_file_(std::move(file.statistics), sim::Bytes::join(std::exchange(file.written, {})).hash());
  return {};
}

sim::Status TableWriter::flush(OpenFile& file) {
  return file.writer->write(file.written.emplace_back(std::exchange(file.unwritten, {})));
}

}  // namespace revenant::engine
