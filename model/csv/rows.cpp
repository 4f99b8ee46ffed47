#include "model/csv/rows.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/data/input_error.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

bool is_blank(const CsvField& field) { return !field.quoted && trimmed(field.text).empty(); }

std::size_t filled_width(const CsvRecord& record) {
  const auto last = std::find_if(record.rbegin(), record.rend(), [](const CsvField& field) {
    return !trimmed(field.text).empty();
  });
  return static_cast<std::size_t>(record.rend() - last);
}

/// "-----", or "---,---", as SQL clients print below a header.
bool is_rule(const CsvRecord& record) {
  const auto is_dashes = [](const CsvField& field) {
    const std::string_view text = trimmed(field.text);
    return !field.quoted && !text.empty() &&
           text.find_first_not_of("-=_") == std::string_view::npos;
  };
  const std::span filled(record.data(), filled_width(record));
  return std::ranges::all_of(filled, is_dashes) &&
         std::ranges::any_of(record,
                             [](const auto& each) { return trimmed(each.text).size() >= 3; });
}

}  // namespace

void refuse_cell(std::size_t line, std::size_t column, std::string_view cause) {
  throw InputError("line {}, column {}: {}", line, column + 1, cause);
}

std::string LineTally::text() const {
  return count == 1 ? fmt::format("line {}", first)
                    : fmt::format("line {}, like {} more,", first, count - 1);
}

CsvRows::CsvRows(std::string_view text, const CsvDialect& dialect, const CsvOptions& options)
    : scanner_(text, dialect.delimiter, dialect.header_line),
      last_line_(options.last_line.value_or(SIZE_MAX)),
      blank_is_null_(std::ranges::count(options.null_words, "") > 0) {
  if (!next_record(header_, false)) throw InputError("the file is empty from its header line on");
  header_line_ = line();
  blank_lines_ = {};
  measure_width();
  if (width_ > kMostColumns)
    refuse_cell(line(), kMostColumns, fmt::format("a table has at most {} columns", kMostColumns));
  header_.resize(width_);
  for (const CsvField& field : header_) {
    std::string name(trimmed(field.text));
    if (name.empty()) name = fmt::format("column{}", names_.size() + 1);
    if (std::ranges::find(names_, name) != names_.end())
      refuse_cell(line(), names_.size(), fmt::format("the header names \"{}\" twice", name));
    names_.push_back(std::move(name));
  }
}

// A column without a name counts if some row has a value in it.
void CsvRows::measure_width() {
  most_fields_ = header_.size();
  width_ = std::max<std::size_t>(1, filled_width(header_));
  CsvRows ahead = *this;
  CsvRecord record;
  bool has_row = ahead.next_record(record, false);
  if (has_row && record.size() == header_.size() + 1 && is_blank(record.back())) ++most_fields_;
  for (; has_row && width_ < header_.size(); has_row = ahead.next_record(record, false))
    width_ = std::clamp(filled_width(record), width_, header_.size());
}

bool CsvRows::next(CsvRecord& record) {
  while (next_record(record, width_ == 1 && blank_is_null_)) {
    if (left_out_.contains(line())) continue;
    if (is_rule(record) && (filled_width(record) >= width_ || record.size() < width_)) {
      rules_.add(line());
      continue;
    }
    cut_to_width(record);
    if (repeats_header(record)) {
      repeated_headers_.add(line());
      continue;
    }
    follows_number_ = width_ == 1 && parse_value(Type::float8, record[0].text);
    if (width_ > 1 && std::ranges::all_of(record, is_blank)) empty_rows_.add(line());
    ++rows_;
    if (rows_ > kMostRows || rows_ * width_ > kMostValuesInTable)
      refuse_cell(
          line(), 0,
          fmt::format("a table has at most {} rows and {} values", kMostRows, kMostValuesInTable));
    return true;
  }
  return false;
}

bool CsvRows::next_record(CsvRecord& record, bool may_be_blank) {
  while (scanner_.next_line() <= last_line_ && scanner_.next(record)) {
    if (may_be_blank || record.size() > 1 || !is_blank(record[0])) return true;
    blank_lines_.add(line());
  }
  return false;
}

void CsvRows::cut_to_width(CsvRecord& record) const {
  if (record.size() == width_) return;
  if (record.size() > width_ && record.size() <= most_fields_ && filled_width(record) <= width_)
    return record.resize(width_);
  std::string_view advice;
  if (record.size() == 1) advice = R"(; if the table ends above it, set "last_line")";
  if (rows_ == 0) advice = R"(; "header_line" and "delimiter" can say how to read the file)";
  refuse_cell(line(), std::min(record.size(), width_),
              fmt::format("this row has {} {}, and the header on line {} has {}{}", record.size(),
                          record.size() == 1 ? "field" : "fields", header_line_, width_, advice));
}

// In one column of text, the name may well be a value.
bool CsvRows::repeats_header(const CsvRecord& record) const {
  const auto is_same = [](const CsvField& field, const CsvField& name) {
    return field.quoted == name.quoted && trimmed(field.text) == trimmed(name.text);
  };
  return (width_ > 1 || follows_number_) && std::ranges::equal(record, header_, is_same);
}

std::vector<std::string> CsvRows::notes() const {
  std::vector<std::string> all;
  if (width_ == 1 && blank_lines_.count > 0)
    all.emplace_back(R"(blank lines are skipped; to read each as a NULL, add "" to "null_words")");
  if (repeated_headers_.count > 0)
    all.push_back(repeated_headers_.text() + " repeats the header, and is skipped");
  if (rules_.count > 0) all.push_back(rules_.text() + " is a rule, and is skipped");
  if (empty_rows_.count > 0)
    all.push_back(empty_rows_.text() +
                  R"( has only delimiters, and is read as a row of NULLs; "last_line" can end the )"
                  "table above it");
  return all;
}

}  // namespace revenant::model
