#include "properties/history/row_index.h"

#include <algorithm>

#include <fmt/format.h>

#include "properties/core/row_comparison.h"

namespace revenant::properties {

RowIds plus(const RowIds& rows, const RowIds& more) {
  RowIds sum;
  std::ranges::merge(rows, more, std::back_inserter(sum));
  return sum;
}

RowIds minus(const RowIds& rows, const RowIds& fewer) {
  RowIds rest;
  std::ranges::set_difference(rows, fewer, std::back_inserter(rest));
  return rest;
}

// Each round takes one copy of an operation's rows.
RowIndex::Found RowIndex::find(std::vector<model::Row> rows) const {
  Found found;
  sort_rows(rows);
  for (std::size_t i = 0; i < history_.operations.size();) {
    const std::vector<model::Row>& written = history_.operations[i].rows;
    const RowDifference difference = compare_rows(written, rows);
    if (difference.missing.size() == written.size()) {
      ++i;
      continue;
    }
    for (std::size_t position = 0; position < written.size(); ++position) {
      if (!std::ranges::binary_search(difference.missing, position))
        found.rows.push_back({OperationId{i}, position});
    }
    std::vector<model::Row> rest;
    rest.reserve(difference.extra.size());
    for (const model::RowIndex row : difference.extra) rest.push_back(std::move(rows[row]));
    rows = std::move(rest);
  }
  std::ranges::sort(found.rows);
  found.strays = rows.size();
  return found;
}

RowIds RowIndex::rows_of(OperationId author) const {
  RowIds rows(history_[author].rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = {author, i};
  return rows;
}

RowIds RowIndex::replaced_by(OperationId operation, const RowIds& table) const {
  using Kind = TableOperation::Kind;
  const auto& [kind, keys] = std::tie(history_[operation].kind, history_[operation].keys);
  if (kind == Kind::overwrite) return table;
  RowIds rows;
  if (kind != Kind::erase && kind != Kind::upsert) return rows;
  for (const RowId row : table) {
    if (std::ranges::binary_search(keys, key_of(row))) rows.push_back(row);
  }
  return rows;
}

std::string RowIndex::text(const RowIds& rows) const {
  std::vector<std::string> parts;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::ranges::upper_bound(rows, first->author, {}, &RowId::author);
    const TableOperation& author = history_[first->author];
    std::vector<std::int64_t> keys;
    for (auto row = first; row != last && !author.keys.empty(); ++row)
      keys.push_back(sim::raw(key_of(*row)));
    parts.push_back(keys.empty() ? fmt::format("{} [{} {}]", author.name, last - first,
                                               last - first == 1 ? "row" : "rows")
                                 : fmt::format("{} [{}]", author.name, fmt::join(keys, ", ")));
    first = last;
  }
  return parts.empty() ? "no rows" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string RowIndex::text(const Reading& reading) const {
  if (reading.kind == Reading::Kind::waits) return "no answer";
  if (reading.kind == Reading::Kind::error) return "an error";
  const auto [rows, strays] = find(reading.rows);
  return text(rows) + (strays == 0 ? "" : fmt::format(", and {} that nobody wrote", strays));
}

}  // namespace revenant::properties
