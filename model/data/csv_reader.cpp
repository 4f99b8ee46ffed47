#include "model/data/csv_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/data/column_survey.h"
#include "model/data/csv_scanner.h"
#include "model/data/input_error.h"
#include "model/data/text_encoding.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

using Reading = ColumnSurvey::Reading;

[[noreturn]] void refuse_cell(std::size_t line, std::size_t column, std::string_view cause) {
  throw InputError(fmt::format("line {}, column {}: {}", line, column + 1, cause));
}

/// The records of a table: its header, and rows of the header's width.
class CsvRows {
 public:
  CsvRows(std::string_view text, const CsvDialect& dialect)
      : scanner_(text, dialect.delimiter, dialect.header_line) {
    CsvRecord header;
    if (!next_filled(header)) throw InputError("the file is empty from its header line on");
    header_line_ = line();
    if (header.size() > kMostColumns)
      refuse_cell(line(), kMostColumns,
                  fmt::format("a table has at most {} columns", kMostColumns));
    for (const CsvField& field : header) {
      std::string name(trimmed(field.text));
      if (name.empty()) name = fmt::format("column{}", names_.size() + 1);
      if (std::find(names_.begin(), names_.end(), name) != names_.end()) {
        refuse_cell(line(), names_.size(), fmt::format("the header names \"{}\" twice", name));
      }
      names_.push_back(std::move(name));
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t line() const { return scanner_.line(); }

  // In a table of one column, a blank line is a NULL.
  bool next(CsvRecord& record) {
    if (!(names_.size() == 1 ? scanner_.next(record) : next_filled(record))) return false;
    if (record.size() != names_.size()) {
      refuse_cell(
          line(), std::min(record.size(), names_.size()),
          fmt::format(
              "this row has {} fields, and the header on line {} has {}{}", record.size(),
              header_line_, names_.size(),
              rows_ == 0 ? R"(; "header_line" and "delimiter" can say how to read the file)" : ""));
    }
    if (++rows_ > kMostRows)
      refuse_cell(line(), 0, fmt::format("a table has at most {} rows", kMostRows));
    return true;
  }

 private:
  bool next_filled(CsvRecord& record) {
    while (scanner_.next(record)) {
      if (record.size() > 1 || record[0].quoted || !trimmed(record[0].text).empty()) return true;
    }
    return false;
  }

  CsvScanner scanner_;
  std::vector<std::string> names_;
  std::size_t header_line_ = 0;
  std::size_t rows_ = 0;
};

/// Only text can be empty or blank, and only quotes keep a word for NULL from meaning that.
bool is_missing(const CsvField& field, bool is_text, const CsvOptions& options) {
  if (field.quoted && is_text) return false;
  const std::string_view text = is_text ? field.text : trimmed(field.text);
  const auto& words = options.null_words;
  return text.empty() ||
         (!field.quoted && std::find(words.begin(), words.end(), text) != words.end());
}

std::vector<std::optional<Type>> declared_types(const std::vector<std::string>& names,
                                                const Schema& declared) {
  std::vector<std::optional<Type>> types(names.size());
  for (const Field& field : declared) {
    const auto position = find_name(names, field.name);
    if (!position)
      throw UnknownName(fmt::format("a type is given for the unknown column \"{}\"", field.name),
                        field.name, names);
    types[*position] = field.type;
  }
  return types;
}

std::vector<ColumnSurvey> survey(CsvRows rows, const CsvOptions& options) {
  const auto declared = declared_types(rows.names(), options.types);
  std::vector<ColumnSurvey> columns(declared.size(), ColumnSurvey(options));
  for (CsvRecord record; rows.next(record);) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      if (declared[i] != Type::text && !is_missing(record[i], false, options))
        columns[i].see(record[i].text, rows.line());
    }
  }
  return columns;
}

/// `notation` or its rival, if some column proves the one and none the other.
std::optional<Notation> proven(const std::vector<ColumnSurvey>& columns, Notation notation) {
  const auto is_proven = [&](Notation each) {
    return std::any_of(columns.begin(), columns.end(),
                       [&](const ColumnSurvey& column) { return column.proves(each); });
  };
  if (is_proven(notation) == is_proven(rival_of(notation))) return std::nullopt;
  return is_proven(notation) ? notation : rival_of(notation);
}

/// Decides how to read each column, and sets the table's schema.
std::vector<Reading> decide(const CsvRows& rows, CsvOptions options, Table& table) {
  // A file has one notation, so a column that shows it settles those that do not.
  std::vector<ColumnSurvey> columns = survey(rows, options);
  if (!options.numbers) options.numbers = proven(columns, Notation::decimal_comma);
  if (!options.dates) options.dates = proven(columns, Notation::day_first);
  const bool in_doubt = std::any_of(columns.begin(), columns.end(), [](const auto& column) {
    return column.ambiguity().has_value();
  });
  if (in_doubt || options.numbers == Notation::decimal_comma) columns = survey(rows, options);

  const auto declared = declared_types(rows.names(), options.types);
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Reading& reading = readings.emplace_back(columns[i].reading());
    if (const auto witness = columns[i].ambiguity()) {
      refuse_cell(
          witness->line, i,
          fmt::format(R"("{}" can be read in two ways; set {}, or give "{}" the type text)",
                      witness->text,
                      is_numeric(reading.type) ? R"("decimal" to "." or ",")"
                                               : R"("dates" to "day-first" or "month-first")",
                      rows.names()[i]));
    }
    reading.type = declared[i].value_or(reading.type);
    table.schema.push_back({rows.names()[i], reading.type});
    table.why_text.push_back(declared[i] ? "" : columns[i].why_text());
  }
  return readings;
}

}  // namespace

Table read_csv(std::string bytes, const CsvOptions& options) {
  const std::string text = to_utf8(std::move(bytes));
  CsvRows rows(text, detect_dialect(text, options));
  Table table;
  const std::vector<Reading> readings = decide(rows, options, table);
  table.data = Page::empty(table.schema);
  for (CsvRecord record; rows.next(record); ++table.data.rows) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      const auto [notation, type] = readings[i];
      const std::string& written = record[i].text;
      const auto value = is_missing(record[i], type == Type::text, options)
                             ? Value{}
                             : parse_value(type, to_plain(notation, written).value_or(written));
      if (!value) {
        refuse_cell(rows.line(), i,
                    fmt::format(R"("{:.60}" is not a {}, the type given for "{}")", written,
                                name_of(type), rows.names()[i]));
      }
      table.data.columns[i].add(*value);
    }
  }
  return table;
}

}  // namespace revenant::model
