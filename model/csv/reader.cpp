#include "model/csv/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/csv/column_survey.h"
#include "model/csv/scanner.h"
#include "model/data/input_error.h"
#include "model/data/text_encoding.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

using Reading = ColumnSurvey::Reading;

[[noreturn]] void refuse_cell(std::size_t line, std::size_t column, std::string_view cause) {
  throw InputError("line {}, column {}: {}", line, column + 1, cause);
}

/// The records of a table: its header, and rows of the header's width.
class CsvRows {
 public:
  /// With `blank_is_null`, a blank line in a table of one column is a row.
  CsvRows(std::string_view text, const CsvDialect& dialect, bool blank_is_null)
      : scanner_(text, dialect.delimiter, dialect.header_line), blank_is_null_(blank_is_null) {
    CsvRecord header;
    if (!next_filled(header)) throw InputError("the file is empty from its header line on");
    header_line_ = line();
    blank_lines_ = 0;
    if (header.size() > kMostColumns)
      refuse_cell(line(), kMostColumns,
                  fmt::format("a table has at most {} columns", kMostColumns));
    for (const CsvField& field : header) {
      std::string name(trimmed(field.text));
      if (name.empty()) name = fmt::format("column{}", names_.size() + 1);
      if (std::ranges::find(names_, name) != names_.end())
        refuse_cell(line(), names_.size(), fmt::format("the header names \"{}\" twice", name));
      names_.push_back(std::move(name));
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t line() const { return scanner_.line(); }

  /// Blank lines that were skipped so far, below the header.
  [[nodiscard]] std::size_t blank_lines() const { return blank_lines_; }

  bool next(CsvRecord& record) {
    if (!(names_.size() == 1 && blank_is_null_ ? scanner_.next(record) : next_filled(record)))
      return false;
    if (record.size() != names_.size()) {
      refuse_cell(
          line(), std::min(record.size(), names_.size()),
          fmt::format(
              "this row has {} {}, and the header on line {} has {}{}", record.size(),
              record.size() == 1 ? "field" : "fields", header_line_, names_.size(),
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
      ++blank_lines_;
    }
    return false;
  }

  CsvScanner scanner_;
  bool blank_is_null_;
  std::size_t blank_lines_ = 0;
  std::vector<std::string> names_;
  std::size_t header_line_ = 0;
  std::size_t rows_ = 0;
};

/// Only text can be empty or blank, and only quotes keep a word for NULL from meaning that.
bool is_missing(const CsvField& field, bool is_text, const CsvOptions& options) {
  if (field.quoted && is_text) return false;
  const std::string_view text = is_text ? field.text : trimmed(field.text);
  const auto& words = options.null_words;
  return text.empty() || (!field.quoted && std::ranges::find(words, text) != words.end());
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

std::vector<ColumnSurvey> survey(CsvRows rows, const CsvOptions& options,
                                 const std::vector<std::optional<Type>>& declared) {
  std::vector<ColumnSurvey> columns(declared.size());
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
    return std::ranges::any_of(columns,
                               [&](const ColumnSurvey& column) { return column.proves(each); });
  };
  if (is_proven(notation) == is_proven(rival_of(notation))) return std::nullopt;
  return is_proven(notation) ? notation : rival_of(notation);
}

/// Refuses a column that contradicts the options, or that they leave ambiguous.
void check_notation(const ColumnSurvey& column, std::size_t position, const CsvOptions& options,
                    bool has_semicolons) {
  const auto refuse = [&](const std::optional<ColumnSurvey::Witness>& witness,
                          std::string_view cause) {
    if (!witness) return;
    refuse_cell(witness->line, position,
                fmt::format(R"("{}" {}, or give the column the type text)", witness->text, cause));
  };
  for (const auto& stated : {options.numbers, options.dates}) {
    if (!stated || !column.proves(rival_of(*stated))) continue;
    refuse(column.misfit(*stated), is_for_numbers(*stated)
                                       ? R"(does not fit "decimal"; change that)"
                                       : R"(does not fit "dates"; change that)");
  }
  // Semicolons mostly go with decimal commas, so there even a plain 1.234 may be a thousand and
  // more.
  const ColumnSurvey::Reading reading = column.reading(options);
  const Notation notation =
      has_semicolons && reading.notation == Notation::plain && reading.type == Type::float8
          ? Notation::decimal_point
          : reading.notation;
  if (notation == Notation::plain || (is_for_numbers(notation) ? options.numbers : options.dates))
    return;
  refuse(column.ambiguity(notation),
         is_for_numbers(notation)
             ? R"(can be read in two ways; set "decimal" to "." or ",")"
             : R"(can be read in two ways; set "dates" to "day-first" or "month-first")");
}

/// Decides how to read each column, and sets all of `table` but its data.
std::vector<Reading> decide(const CsvRows& rows, const CsvDialect& dialect, CsvOptions options,
                            Table& table) {
  const auto declared = declared_types(rows.names(), options.types);
  const std::vector<ColumnSurvey> columns = survey(rows, options, declared);
  // A column that shows the file's notation settles those that do not. Between commas, though, a
  // bare 1.250 is too likely to mean what it says.
  const auto numbers = proven(columns, Notation::decimal_comma);
  if (!options.numbers && (numbers != Notation::decimal_comma || dialect.delimiter != ','))
    options.numbers = numbers;
  if (!options.dates) options.dates = proven(columns, Notation::day_first);

  std::vector<Reading> readings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    check_notation(columns[i], i, options, dialect.delimiter == ';');
    Reading& reading = readings.emplace_back(columns[i].reading(options));
    table.why_text.push_back(declared[i] || reading.type != Type::text ? ""
                                                                       : columns[i].why_text());
    reading.type = declared[i].value_or(reading.type);
    table.schema.push_back({rows.names()[i], reading.type});
  }
  if (dialect.skips_title)
    table.notes.push_back(fmt::format("the header is taken from line {}", dialect.header_line));
  if (rows.names().size() == 2 && rows.names().back() == "column2")
    table.notes.emplace_back(R"(column 2 has no name; if its line is a title, set "header_line")");
  return readings;
}

}  // namespace

Table read_csv(std::string bytes, const CsvOptions& options) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1f\x8b") ||
      bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("this is a spreadsheet or an archive; save or unpack it as plain text");
  const std::string text = to_utf8(std::move(bytes), options.encoding);
  const CsvDialect dialect = detect_dialect(text, options);
  const auto& words = options.null_words;
  CsvRows rows(text, dialect, std::ranges::find(words, "") != words.end());
  Table table;
  const std::vector<Reading> readings = decide(rows, dialect, options, table);
  table.data = Page::empty(table.schema);
  for (CsvRecord record; rows.next(record); ++table.data.rows) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      const auto [notation, type] = readings[i];
      const std::string& written = record[i].text;
      const auto value = is_missing(record[i], type == Type::text, options)
                             ? Value{}
                             : parse_value(type, to_plain(notation, written).value_or(written));
      if (!value)
        refuse_cell(rows.line(), i,
                    fmt::format(R"("{:.60}" is not a {}, the type given for "{}")", written,
                                name_of(type), rows.names()[i]));
      table.data.columns[i].add(*value);
    }
  }
  if (table.schema.size() == 1 && rows.blank_lines() > 0)
    table.notes.emplace_back(
        R"(blank lines are skipped; to read each as a NULL, add "" to "null_words")");
  return table;
}

}  // namespace revenant::model
