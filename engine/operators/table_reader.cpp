#include "engine/operators/table_reader.h"

#include <algorithm>

#include "engine/config/bugs/queries.h"
#include "engine/config/knobs.h"
#include "engine/operators/sorted_merge.h"
#include "model/data/copy_format.h"
#include "sim/kernel/hash.h"

namespace revenant::engine {
namespace {

struct ScanSetup {
  const TableScan& scan;

  const sim::KnobValues& knobs;
  std::size_t page_rows;
  SplitFeed feed;
};

/// The rows of one split. It fetches the file when it is first asked for them.
class SplitReader final : public PageSource {
 public:
  SplitReader(const ScanSetup& setup, model::Split split)
      : setup_(setup), table_(*setup.scan.table), split_(std::move(split)) {
    const model::Channels& columns = setup.scan.columns;
    stored_columns_ = {columns.begin(),
                       std::lower_bound(columns.begin(), columns.end(), table_.path_column())};
  }

  Fallible<SharedRows> next() override {
    if (!reader_) {
      auto file = setup_.feed.open(split_);
      if (!file) return tl::unexpected(std::move(file.error()));
      file_ = std::move(*file);
      reader_.emplace(file_.content.view(), table_.schema, stored_columns_)
          .restrict_to(split_.offset, split_.length);
    }
    if (reader_->at_end()) {
      setup_.feed.on_read(split_, rows_);
      file_.pin = nullptr;
      return nullptr;
    }
    auto page = reader_->next_page(setup_.page_rows);
    if (!page)
      return query_failure(fmt::format("could not decode {}: {}", split_.path, page.error()));
    if (const auto& partitioning = setup_.scan.numbered_by)
      page->columns.push_back(partition_column(*partitioning, *page));
    rows_ += page->rows;
    for (const std::size_t hidden : std::span(setup_.scan.columns).subspan(stored_columns_.size()))
      page->columns.push_back(hidden_column(hidden, page->rows));
    return std::make_shared<model::Page>(std::move(*page));
  }

 private:
  /// A row's turn in a round robin depends on its split alone, so every attempt deals it alike.
  [[nodiscard]] model::Column partition_column(const model::Partitioning& partitioning,
                                               const model::Page& page) const {
    const std::uint64_t first_turn = sim::mix(sim::hash_bytes(split_.path), split_.offset) >> 1U;
    model::Column numbers(model::Type::bigint);
    for (const model::Bucket partition : partitions_of(partitioning, page, first_turn + rows_))
      numbers.add_integer(model::number(partition));
    return numbers;
  }

  /// `$bucket` is the table's own, however many buckets the stage reads it as.
  [[nodiscard]] model::Column hidden_column(std::size_t position, std::size_t rows) const {
    if (position == table_.path_column())
      return model::Column::repeating(model::Type::text, split_.path, rows);
    std::uint32_t bucket = model::number(model::bucket_of_file(split_.path).value());
    if (setup_.knobs.is_on(bugs::bucket_is_read_bucket)) bucket %= setup_.scan.rule.buckets;
    return model::Column::repeating(model::Type::bigint, std::int64_t{bucket}, rows);
  }

  const ScanSetup& setup_;
  const model::TableInfo& table_;
  model::Split split_;
  std::span<const std::size_t> stored_columns_;
  OpenedFile file_;
  std::optional<model::CopyReader> reader_;
  std::size_t rows_ = 0;
};

class TableReader final : public PageSource {
 public:
  explicit TableReader(ScanSetup setup) : setup_(std::move(setup)) {}

  Fallible<SharedRows> next() override {
    for (;; current_ = nullptr) {
      if (!current_) {
        if (auto opened = open_next(); !opened) return tl::unexpected(std::move(opened.error()));
        if (!current_) return nullptr;
      }
      if (auto page = current_->next(); !page || *page) return page;
    }
  }

 private:
  /// Opens one split, or the merge of all of them. It opens nothing if none is left.
  Fallible<> open_next() {
    std::vector<std::unique_ptr<PageSource>> readers;
    do {
      auto split = setup_.feed.take();
      if (!split) return tl::unexpected(std::move(split.error()));
      if (!*split) break;
      readers.push_back(std::make_unique<SplitReader>(setup_, std::move(**split)));
    } while (!setup_.scan.merge_by.empty() && !setup_.knobs.is_on(bugs::trust_bucket_order));
    if (readers.size() == 1) current_ = std::move(readers.front());
    if (readers.size() > 1)
      current_ =
          std::make_unique<SortedMerge>(std::move(readers), setup_.scan.merge_by, setup_.page_rows);
    return {};
  }

  ScanSetup setup_;
  std::unique_ptr<PageSource> current_;
};

}  // namespace

std::unique_ptr<PageSource> open_scan(const TableScan& scan, const sim::KnobValues& values,
                                      SplitFeed feed) {
  return std::make_unique<TableReader>(
      ScanSetup{scan, values, values.size(knobs::page_rows), std::move(feed)});
}

}  // namespace revenant::engine
