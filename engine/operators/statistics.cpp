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

void count_row(const model::Page& page, std::size_t row, model::Statistics& statistics) {
  ++statistics.rows;
  statistics.columns.resize(page.columns.size());
  for (std::size_t i = 0; i < page.columns.size(); ++i) {
    if (page.columns[i].is_null(row)) ++statistics.columns[i].nulls;
    widen_range(statistics.columns[i], page.columns[i].value(row));
  }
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
