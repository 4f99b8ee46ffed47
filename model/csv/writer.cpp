#include "model/csv/writer.h"

#include "model/data/value_text.h"

namespace revenant::model {
namespace {

std::string csv_field(const std::string& text, std::string_view column) {
  const bool plain = text.find_first_not_of("-=_") != std::string::npos && text != column &&
                     text != "NA" && text != "NULL" && text != "\\N" && trimmed(text) == text &&
                     text.find_first_of(",;|\t\"\r\n") == std::string::npos;
  if (plain) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

bool is_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" '");
  if (first == std::string_view::npos ||
      std::string_view("=+-@\t\r\n").find(text[first]) == std::string_view::npos)
    return false;
  return text.find_first_not_of("-.0123456789") != std::string_view::npos ||
         !parse_value(Type::float8, text);
}

/// `column` is empty for the header.
void add_text(std::string text, std::string_view column, Formulas formulas, CsvText& csv) {
  if (formulas == Formulas::as_text && is_formula(text)) {
    text.insert(0, "'");
    ++csv.formulas;
  }
  csv.text += csv_field(text, column);
}

void add_row(const Schema& schema, const Row& row, Formulas formulas, CsvText& csv) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i > 0) csv.text += ',';
    if (is_null(row[i])) continue;
    add_text(format_value(schema[i].type, row[i]), schema[i].name,
             schema[i].type == Type::text ? formulas : Formulas::exact, csv);
  }
}

}  // namespace

CsvText write_csv(const Schema& schema, const std::vector<Row>& rows, Formulas formulas) {
  CsvText csv;
  for (const Field& field : schema) {
    if (&field != schema.data()) csv.text += ',';
    add_text(field.name, "", formulas, csv);
  }
  csv.text += '\n';
  for (const Row& row : rows) {
    add_row(schema, row, formulas, csv);
    csv.text += '\n';
  }
  return csv;
}

CsvText write_csv(const Schema& schema, const Page& rows, Formulas formulas) {
  CsvText csv = write_csv(schema, std::vector<Row>{}, formulas);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    add_row(schema, rows.row(row), formulas, csv);
    csv.text += '\n';
  }
  return csv;
}

std::string csv_line(const Schema& schema, const Row& row) {
  CsvText line;
  add_row(schema, row, Formulas::exact, line);
  return line.text;
}

}  // namespace revenant::model
