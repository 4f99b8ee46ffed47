#include "engine/operators/table_reader.h"

#include <algorithm>

#include "engine/operators/sorted_merge.h"
#include "model/data/copy_format.h"

namespace revenant::engine {
namespace {

struct ScanSetup {
  const TableScan& scan;
  sim::FileStore& store;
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
      auto file = setup_.store.despite_lag([&] { return setup_.store.read(split_.path); });
      if (!file) return store_failure("read " + split_.path, file.error());
      file_ = std::move(*file);
      reader_.emplace(file_.view(), table_.schema, stored_columns_)
          .restrict_to(split_.offset, split_.length);
    }
    if (reader_->at_end()) {
      setup_.feed.on_read(split_, rows_);
      return nullptr;
    }
    auto page = reader_->next_page(setup_.page_rows);
    if (!page)
      return query_failure(fmt::format("could not decode {}: {}", split_.path, page.error()));
    rows_ += page->rows;
    for (const std::size_t hidden : std::span(setup_.scan.columns).subspan(stored_columns_.size()))
      page->columns.push_back(hidden_column(hidden, page->rows));
    return std::make_shared<model::Page>(std::move(*page));
  }

 private:
  /// `$bucket` is the table's own, however many buckets the stage reads it as.
  [[nodiscard]] model::Column hidden_column(std::size_t position, std::size_t rows) const {
    if (position == table_.path_column())
      return model::Column::repeating(model::Type::text, split_.path, rows);
    return model::Column::repeating(
        model::Type::bigint,
        std::int64_t{model::number(model::bucket_of_file(split_.path).value())}, rows);
  }

  const ScanSetup& setup_;
  const model::TableInfo& table_;
  model::Split split_;
  std::span<const std::size_t> stored_columns_;
  sim::Bytes file_;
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
    } while (!setup_.scan.merge_by.empty());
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

std::unique_ptr<PageSource> open_scan(const TableScan& scan, sim::FileStore& store,
                                      std::size_t page_rows, SplitFeed feed) {
  return std::make_unique<TableReader>(ScanSetup{scan, store, page_rows, std::move(feed)});
}

}  // namespace revenant::engine
