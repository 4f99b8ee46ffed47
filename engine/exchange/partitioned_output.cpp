#include "engine/exchange/partitioned_output.h"

namespace revenant::engine {

PartitionedOutput::PartitionedOutput(const Exchange& exchange, const model::Schema& schema,
                                     std::deque<OutputBuffer>& buffers, std::size_t page_rows)
    : exchange_(exchange),
      buffers_(buffers),
      page_rows_(page_rows),
      unsent_(exchange.kind == Exchange::Kind::repartition ? buffers.size() : 1,
              model::Page::empty(schema)) {}

Fallible<> PartitionedOutput::add(const model::Page& page) {
  if (unsent_.size() == 1) {
    gather_for(0, page);
    return {};
  }
  const std::vector<model::Bucket> buckets = buckets_of(page, exchange_.keys, exchange_.buckets);
  std::vector<std::vector<model::RowIndex>> rows(unsent_.size());
  for (model::RowIndex row = 0; row < page.rows; ++row)
    rows[model::number(buckets[row]) % rows.size()].push_back(row);
  for (std::size_t consumer = 0; consumer < rows.size(); ++consumer) {
    if (!rows[consumer].empty()) gather_for(consumer, page.select(rows[consumer]));
  }
  return {};
}

Fallible<> PartitionedOutput::finish() {
  for (std::size_t destination = 0; destination < unsent_.size(); ++destination) send(destination);
  return {};
}

void PartitionedOutput::gather_for(std::size_t destination, const model::Page& rows) {
  if (unsent_[destination].rows + rows.rows > page_rows_) send(destination);
  unsent_[destination].add_range(rows, 0, rows.rows);
}

void PartitionedOutput::send(std::size_t destination) {
  model::Page& rows = unsent_[destination];
  if (rows.rows == 0) return;
  const auto page = std::make_shared<const ExchangePage>(
      ExchangePage{.rows = std::exchange(rows, rows.slice(0, 0))});
  if (exchange_.kind != Exchange::Kind::broadcast) return buffers_[destination].add(page);
  for (OutputBuffer& buffer : buffers_) buffer.add(page);
}

}  // namespace revenant::engine
