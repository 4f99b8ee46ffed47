#include "model/data/page.h"

#include <numeric>

namespace revenant::model {

Channels first_channels(std::size_t count) {
  Channels channels(count);
  std::iota(channels.begin(), channels.end(), 0);
  return channels;
}

Page Page::empty(const Schema& schema) {
  Page page;
  page.columns.reserve(schema.size());
  for (const Field& field : schema) page.columns.emplace_back(field.type);
  return page;
}

Row Page::row(std::size_t index) const {
  Row values;
  values.reserve(columns.size());
  for (const Column& column : columns) values.push_back(column.value(index));
  return values;
}

std::vector<Row> Page::all_rows() const {
  std::vector<Row> all;
  all.reserve(rows);
  for (std::size_t index = 0; index < rows; ++index) all.push_back(row(index));
  return all;
}

void Page::add_row(const Row& values) {
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].add(values[i]);
  ++rows;
}

Page Page::select(std::span<const RowIndex> chosen) const {
  Page page{{}, chosen.size()};
  page.columns.reserve(columns.size());
  for (const Column& source : columns)
    page.columns.emplace_back(source.type()).add_rows(source, chosen);
  return page;
}

Page Page::slice(std::size_t first, std::size_t count) const {
  Page page{{}, count};
  page.columns.reserve(columns.size());
  for (const Column& source : columns)
    page.columns.emplace_back(source.type()).add_range(source, first, count);
  return page;
}

void Page::add_range(const Page& source, std::size_t first, std::size_t count) {
  for (std::size_t i = 0; i < columns.size(); ++i)
    columns[i].add_range(source.columns[i], first, count);
  rows += count;
}

void Page::clear() {
  for (Column& column : columns) column.clear();
  rows = 0;
}

std::size_t Page::bytes() const {
  std::size_t total = 0;
  for (const Column& column : columns) total += column.bytes();
  return total;
}

int Page::compare(const Channels& keys, std::size_t row, const Page& other,
                  std::size_t other_row) const {
  for (const std::size_t key : keys) {
    if (const int sign = columns[key].compare(row, other.columns[key], other_row); sign != 0)
      return sign;
  }
  return 0;
}

}  // namespace revenant::model
