#include <cmath>

#include <nlohmann/json.hpp>

#include "model/data/value_text.h"
#include "scenarios/query/load/table_reader.h"

namespace revenant::scenarios {

model::Value read_cell(const faults::JsonValue& cell, model::Type type) {
  if (cell.json().is_null()) return {};
  if (type == model::Type::bigint && cell.json().is_number())
    return cell.integer(INT64_MIN, INT64_MAX);
  const std::string text = cell.scalar_text();
  auto parsed = model::parse_value(type, text);
  if (!parsed || text.find('\0') != std::string::npos)
    cell.refuse("\"{:.60}\" is not a {}", text, name_of(type));
  return std::move(*parsed);
}

faults::Json cell_of(const model::Value& value, model::Type type) {
  if (model::is_null(value)) return {};
  if (type == model::Type::bigint) return std::get<std::int64_t>(value);
  if (type == model::Type::boolean) return std::get<std::int64_t>(value) != 0;
  if (type == model::Type::float8 && std::isfinite(std::get<double>(value)))
    return std::get<double>(value);
  return model::format_value(type, value);
}

model::Table read_inline_rows(const faults::JsonValue& entry) {
  model::Schema schema;
  const faults::JsonValue columns = entry.at("columns");
  for (const auto& [name, column] : read_column_entries(columns)) {
    if (columns.is_list()) column.allow_only({"name", "type"});
    const faults::JsonValue type = columns.is_list() ? column.at("type") : column;
    schema.push_back({name, static_cast<model::Type>(type.one_of("type", model::kTypeNames))});
  }
  model::Table table{schema, model::Page::empty(schema)};
  for (const faults::JsonValue& row : entry.at("rows").items()) {
    const auto cells = row.items();
    if (cells.size() != schema.size())
      row.refuse("expected a value for each of {} columns, found {}", schema.size(), cells.size());
    model::Row values;
    for (const faults::JsonValue& cell : cells)
      values.push_back(read_cell(cell, schema[values.size()].type));
    table.data.add_row(values);
  }
  return table;
}

void write_inline_rows(const model::Table& table, faults::Json& entry) {
  faults::Json& columns = entry["columns"] = faults::Json::array();
  for (const auto& [name, type] : table.schema)
    columns.push_back({{"name", name}, {"type", name_of(type)}});
  faults::Json& rows = entry["rows"] = faults::Json::array();
  for (std::size_t index = 0; index < table.data.rows; ++index) {
    faults::Json& cells = rows.emplace_back(faults::Json::array());
    for (const model::Value& value : table.data.row(index))
      cells.push_back(cell_of(value, table.schema[cells.size()].type));
  }
}

}  // namespace revenant::scenarios
