#include "engine/operators/statistics.h"

namespace revenant::engine {
namespace {

void widen_range(model::ColumnStatistics& column, const model::Value& value) {
  if (model::is_null(value)) return;
  const bool first = model::is_null(column.least);
  if (first || model::compare(value, column.least) < 0) column.least = value;
  if (first || model::compare(value, column.greatest) > 0) column.greatest = value;
}

}  // namespace

model::Statistics statistics_of(const model::Page& page, std::size_t first, std::size_t count) {
  model::Statistics statistics{.rows = count};
  statistics.columns.reserve(page.columns.size());
  for (const model::Column& column : page.columns) {
    model::ColumnStatistics& found = statistics.columns.emplace_back();
    std::optional<std::size_t> least;
    std::optional<std::size_t> greatest;
    for (std::size_t row = first; row < first + count; ++row) {
      if (column.is_null(row)) {
        ++found.nulls;
        continue;
      }
      if (!least || column.compare(row, column, *least) < 0) least = row;
      if (!greatest || column.compare(row, column, *greatest) > 0) greatest = row;
    }
    if (least) found = {found.nulls, column.value(*least), column.value(*greatest)};
  }
  return statistics;
}

void merge_into(model::Statistics& total, const model::Statistics& part) {
  total.rows += part.rows;
  total.files += part.files;
  total.columns.resize(std::max(total.columns.size(), part.columns.size()));
  for (std::size_t i = 0; i < part.columns.size(); ++i) {
    total.columns[i].nulls += part.columns[i].nulls;
    widen_range(total.columns[i], part.columns[i].least);
    widen_range(total.columns[i], part.columns[i].greatest);
  }
}

}  // namespace revenant::engine
