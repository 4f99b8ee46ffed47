#include <set>

#include "scenarios/query/load/table_reader.h"

namespace revenant::scenarios {

std::vector<ColumnEntry> read_column_entries(const faults::JsonValue& columns) {
  std::vector<ColumnEntry> entries;
  std::set<std::string> names;
  for (const faults::JsonValue& column : columns.is_list() ? columns.items() : columns.members()) {
    std::string name = columns.is_list() ? column.at("name").text() : column.key();
    if (!names.insert(name).second) column.refuse("the column \"{}\" is there twice", name);
    entries.push_back({std::move(name), column});
  }
  if (entries.empty() || entries.size() > model::kMostColumns)
    columns.refuse("a table has from 1 to {} columns", model::kMostColumns);
  return entries;
}

}  // namespace revenant::scenarios
