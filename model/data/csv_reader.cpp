#include "model/data/csv_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/data/csv_scanner.h"
#include "model/data/input_error.h"
#include "model/data/text_encoding.h"
#include "model/data/type_inference.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

using CsvRecord = std::vector<CsvField>;

bool is_blank(const CsvRecord& record) {
  return record.size() == 1 && !record[0].quoted && trimmed(record[0].text).empty();
}

bool next_filled(CsvScanner& scanner, CsvRecord& record) {
  while (scanner.next(record)) {
    if (!is_blank(record)) return true;
  }
  return false;
}

/// The delimiter that splits the header into the most fields.
char detect_delimiter(std::string_view text) {
  char best = ',';
  std::size_t most_fields = 1;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    CsvScanner scanner(text, delimiter);
    CsvRecord header;
    try {
      next_filled(scanner, header);
    } catch (const InputError&) {
      continue;  // Its quotes make no sense with this delimiter.
    }
    if (header.size() <= most_fields) continue;
    best = delimiter;
    most_fields = header.size();
  }
  return best;
}

/// The records of a table: its header, and rows of the header's width.
class CsvRows {
 public:
  explicit CsvRows(std::string_view text) : scanner_(text, detect_delimiter(text)) {
    CsvRecord header;
    if (!next_filled(scanner_, header))
      throw InputError("the file is empty; it needs a header line");
    if (header.size() > kMostColumns)
      refuse(kMostColumns, fmt::format("a table has at most {} columns", kMostColumns));
    for (const CsvField& field : header) {
      std::string name(trimmed(field.text));
      if (name.empty()) name = fmt::format("column{}", names_.size() + 1);
      if (std::find(names_.begin(), names_.end(), name) != names_.end()) {
        refuse(names_.size(), fmt::format("the header names \"{}\" twice", name));
      }
      names_.push_back(std::move(name));
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  // In a table of one column, a blank line is a NULL.
  bool next(CsvRecord& record) {
    if (!(names_.size() == 1 ? scanner_.next(record) : next_filled(scanner_, record))) return false;
    if (record.size() != names_.size()) {
      refuse(std::min(record.size(), names_.size()),
             fmt::format("this row has {} fields, and the header has {}", record.size(),
                         names_.size()));
    }
    if (++rows_ > kMostRows) refuse(0, fmt::format("a table has at most {} rows", kMostRows));
    return true;
  }

  [[noreturn]] void refuse(std::size_t column, std::string_view cause) const {
    throw InputError(fmt::format("line {}, column {}: {}", scanner_.line(), column + 1, cause));
  }

 private:
  CsvScanner scanner_;
  std::vector<std::string> names_;
  std::size_t rows_ = 0;
};

/// Whether `field` is NULL in a column of `type`. Only text can be empty or blank.
bool is_missing(const CsvField& field, Type type) {
  const std::string_view text = type == Type::text ? field.text : trimmed(field.text);
  return field.quoted && type == Type::text ? false
                                            : text.empty() || (!field.quoted && text == "NA");
}

Schema infer_schema(std::string_view text, const Schema& declared) {
  CsvRows rows(text);
  std::vector<TypeInference> columns(rows.names().size());
  for (CsvRecord record; rows.next(record);) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      if (!is_missing(record[i], Type::bigint)) columns[i].see(record[i].text);
    }
  }
  Schema schema;
  for (std::size_t i = 0; i < columns.size(); ++i)
    schema.push_back({rows.names()[i], columns[i].type()});
  for (const Field& field : declared) {
    const auto position = find_name(rows.names(), field.name);
    if (!position) {
      throw UnknownName(fmt::format("a type is given for the unknown column \"{}\"", field.name),
                        field.name, rows.names());
    }
    schema[*position].type = field.type;
  }
  return schema;
}

}  // namespace

Table read_csv(std::string bytes, const Schema& declared) {
  const std::string text = to_utf8(std::move(bytes));
  Table table{infer_schema(text, declared), {}};
  table.data = Page::empty(table.schema);
  CsvRows rows(text);
  for (CsvRecord record; rows.next(record); ++table.data.rows) {
    for (std::size_t i = 0; i < record.size(); ++i) {
      const auto& [name, type] = table.schema[i];
      const auto value = is_missing(record[i], type) ? Value{} : parse_value(type, record[i].text);
      if (!value) {
        rows.refuse(i, fmt::format(R"("{:.60}" is not a {}, the type given for "{}")",
                                   record[i].text, name_of(type), name));
      }
      table.data.columns[i].add(*value);
    }
  }
  return table;
}

}  // namespace revenant::model
