#include "model/data/page.h"

namespace revenant::model {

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

void Page::add_row(const Row& values) {
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i].add(values[i]);
  ++rows;
}

Page Page::select(std::span<const RowIndex> chosen) const {
  Page page{{}, chosen.size()};
  page.columns.reserve(columns.size());
  for (const Column& source : columns) {
    Column& column = page.columns.emplace_back(source.type());
    column.reserve(chosen.size());
    for (const RowIndex index : chosen) column.add_from(source, index);
  }
  return page;
}

}  // namespace revenant::model
