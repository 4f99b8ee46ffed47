#include "scenarios/programs/states/row_messages.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "model/data/value_text.h"

namespace revenant::scenarios {
namespace {

faults::Json cell_json(model::Type type, const model::Value& value) {
  if (model::is_null(value)) return nullptr;
  if (type == model::Type::boolean) return std::get<std::int64_t>(value) != 0;
  if (type == model::Type::bigint) return std::get<std::int64_t>(value);
  if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number))
    return *number;
  return model::format_value(type, value);
}

model::Row row_from(const faults::JsonValue& list, const model::Schema& schema) {
  const std::vector<faults::JsonValue> cells = list.items();
  if (cells.size() != schema.size()) list.refuse("expected {} values", schema.size());
  model::Row row(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].json().is_null()) continue;
    const auto value = model::parse_value(schema[i].type, cells[i].scalar_text());
    if (!value) cells[i].refuse("expected a {}", name_of(schema[i].type));
    row[i] = *value;
  }
  return row;
}

properties::Reading reading_from(const faults::JsonValue& answer, const model::Schema& schema) {
  if (const auto waits = answer.find("waits"); waits && waits->boolean())
    return {properties::Reading::Kind::waits};
  properties::Reading reading;
  for (const faults::JsonValue& row : answer.at("rows").items())
    reading.rows.push_back(row_from(row, schema));
  const auto history = answer.find("history");
  if (!history || history->is_null()) return reading;
  reading.history.emplace();
  for (const faults::JsonValue& write : history->items()) reading.history->push_back(write.text());
  return reading;
}

}  // namespace

faults::Json columns_message(const model::Schema& schema) {
  faults::Json columns = faults::Json::array();
  for (const auto& [name, type] : schema)
    columns.push_back({{"name", name}, {"type", name_of(type)}});
  return {{"columns", std::move(columns)}};
}

faults::Json rows_message(const model::Schema& schema, const std::vector<model::Row>& rows) {
  faults::Json message = columns_message(schema);
  faults::Json& lists = message["rows"] = faults::Json::array();
  for (const model::Row& row : rows) {
    faults::Json& cells = lists.emplace_back(faults::Json::array());
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(cell_json(schema[i].type, row[i]));
  }
  return message;
}

properties::Reading read_rows(ProgramActor& reader, const model::Schema& schema) {
  properties::Reading reading;
  const auto read =
      reader.step("read", columns_message(schema),
                  [&](const faults::JsonValue& answer) { reading = reading_from(answer, schema); });
  if (const std::string file = reader.file_from_earlier_actors(); !file.empty())
    throw faults::ProgramBroke(fmt::format(
        "the program keeps state in {}, where no fault can strike and the next run would find it, "
        "so its commits were not tested; keep the table's state in the bucket",
        file));
  if (!read) return {.kind = properties::Reading::Kind::error, .error = read.error()};
  return reading;
}

}  // namespace revenant::scenarios
