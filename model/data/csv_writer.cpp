#include "model/data/csv_writer.h"

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

std::string csv_field(const std::string& text) {
  const bool plain = !text.empty() && text != "NA" && text != "NULL" && text != "\\N" &&
                     trimmed(text) == text &&
                     text.find_first_of(",;|\t\"\r\n") == std::string::npos;
  if (plain) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string write_csv(const Schema& schema, const std::vector<Row>& rows) {
  std::string csv;
  for (const Field& field : schema) csv += (csv.empty() ? "" : ",") + csv_field(field.name);
  csv += '\n';
  for (const Row& row : rows) csv += csv_line(schema, row) + '\n';
  return csv;
}

std::string csv_line(const Schema& schema, const Row& row) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i > 0) line += ',';
    if (!is_null(row[i])) line += csv_field(format_value(schema[i].type, row[i]));
  }
  return line;
}

}  // namespace revenant::model
