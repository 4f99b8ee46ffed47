#include "model/csv/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/csv/null_rule.h"
#include "model/csv/totals.h"
#include "model/data/input_error.h"
#include "model/data/text_encoding.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

using Reading = ColumnSurvey::Reading;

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

/// All that one pass over the rows tells.
struct FileSurvey {
  FileSurvey(CsvRows rows, const CsvOptions& options, bool skips_labelled_totals)
      : declared(declared_types(rows.names(), options.types)),
        columns(declared.size()),
        nulls(options, declared.size()) {
    for (CsvRecord record; rows.next(record);) {
      if (skips_labelled_totals && is_labelled_total(record)) {
        has_skipped = true;
        continue;
      }
      for (std::size_t i = 0; i < record.size(); ++i) {
        if (!nulls.see(record[i], i, rows.line()) && declared[i] != Type::text)
          columns[i].see(record[i].text, rows.line());
      }
    }
  }

  std::vector<std::optional<Type>> declared;
  std::vector<ColumnSurvey> columns;
  NullRule nulls;
  bool has_skipped = false;
};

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

/// A column that shows the file's notation settles those that do not. Between commas, though, a
/// bare 1.250 is too likely to mean what it says.
CsvOptions with_notations(CsvOptions options, const FileSurvey& survey, char delimiter) {
  const auto numbers = proven(survey.columns, Notation::decimal_comma);
  if (!options.numbers && (numbers != Notation::decimal_comma || delimiter != ','))
    options.numbers = numbers;
  if (!options.dates) options.dates = proven(survey.columns, Notation::day_first);
  return options;
}

std::vector<Reading> readings_of(const FileSurvey& survey, const CsvOptions& options) {
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < survey.columns.size(); ++i) {
    const ColumnSurvey& column = survey.columns[i];
    Reading& reading = readings.emplace_back(
        column.has_only_addresses() && !survey.declared[i] ? Reading{} : column.reading(options));
    reading.type = survey.declared[i].value_or(reading.type);
  }
  return readings;
}

/// The label of a total may stand among numbers, so the types are first found without such rows.
FileSurvey survey_without_totals(CsvRows& rows, const CsvOptions& options, char delimiter,
                                 std::vector<std::string>& notes) {
  FileSurvey first(rows, options, !options.last_line);
  if (!first.has_skipped) return first;
  rows.leave_out(
      find_totals(rows, readings_of(first, with_notations(options, first, delimiter)), notes));
  return {rows, options, false};
}

/// Decides how to read each column, and sets all of `table` but its data.
std::vector<Reading> decide(const std::vector<std::string>& names, const FileSurvey& survey,
                            const CsvDialect& dialect, const CsvOptions& given, Table& table) {
  const CsvOptions options = with_notations(given, survey, dialect.delimiter);
  std::vector<Reading> readings = readings_of(survey, options);
  for (std::size_t i = 0; i < names.size(); ++i) {
    check_notation(survey.columns[i], i, options, dialect.delimiter == ';');
    const bool is_explained = survey.declared[i] || readings[i].type != Type::text;
    table.why_text.push_back(is_explained ? "" : survey.columns[i].why_text());
    table.schema.push_back({names[i], readings[i].type});
  }
  if (dialect.skips_title)
    table.notes.push_back(fmt::format("the header is taken from line {}", dialect.header_line));
  if (names.size() == 2 && names.back() == "column2")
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
  CsvRows rows(text, dialect, options);
  Table table;
  FileSurvey survey = survey_without_totals(rows, options, dialect.delimiter, table.notes);
  const std::vector<Reading> readings = decide(rows.names(), survey, dialect, options, table);
  survey.nulls.settle(table.schema, table.notes);
  table.data = Page::empty(table.schema);
  for (CsvRecord record; rows.next(record); ++table.data.rows) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      const auto [notation, type] = readings[i];
      const std::string& written = record[i].text;
      const auto value = survey.nulls.is_null(record[i], i, type)
                             ? Value{}
                             : parse_value(type, to_plain(notation, written).value_or(written));
      if (!value)
        refuse_cell(rows.line(), i,
                    fmt::format(R"("{:.60}" is not a {}, the type given for "{}")", written,
                                name_of(type), rows.names()[i]));
      table.data.columns[i].add(*value);
    }
  }
  std::ranges::move(rows.notes(), std::back_inserter(table.notes));
  return table;
}

}  // namespace revenant::model
