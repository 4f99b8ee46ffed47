#include "model/csv/scanner.h"

#include <algorithm>

#include "model/data/input_error.h"

namespace revenant::model {

CsvScanner::CsvScanner(std::string_view text, char delimiter, std::size_t first_line)
    : rest_(text), delimiter_(delimiter) {
  for (; next_line_ < first_line && !rest_.empty(); ++next_line_) {
    rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    skip_separator();
  }
}

bool CsvScanner::next(CsvRecord& record) {
  record.clear();
  // Files that were joined keep their byte-order marks.
  if (rest_.starts_with("\ufeff")) rest_.remove_prefix(3);
  if (rest_.empty()) return false;
  record_line_ = next_line_;
  for (bool more = true; more;) {
    CsvField& field = record.emplace_back();
    const std::size_t indent =
        delimiter_ == ' ' ? 0 : std::min(rest_.find_first_not_of(' '), rest_.size());
    if (rest_.substr(indent).starts_with('"')) {
      rest_.remove_prefix(indent + 1);
      read_quoted(field, record.size());
    } else {
      field.text = rest_.substr(0, field_length());
      rest_.remove_prefix(field.text.size());
    }
    more = rest_.starts_with(delimiter_);
    skip_separator();
  }
  ++next_line_;
  return true;
}

void CsvScanner::skip_separator() {
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
}

void CsvScanner::read_quoted(CsvField& field, std::size_t position) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError("line {}, column {}: {}", next_line_, position, cause);
  };
  field.quoted = true;
  for (bool escaped = true; escaped;) {
    const std::size_t quote = rest_.find('"');
    if (quote == std::string_view::npos) refuse("this quote is never closed");
    escaped = rest_.substr(quote).starts_with("\"\"");
    field.text += rest_.substr(0, quote + (escaped ? 1 : 0));
    rest_.remove_prefix(quote + (escaped ? 2 : 1));
  }
  if (rest_.substr(0, field_length()).find_first_not_of(' ') != std::string_view::npos) {
    refuse("there is text after the closing quote; write a quote inside a field as two quotes");
  }
  rest_.remove_prefix(field_length());
  next_line_ += static_cast<std::size_t>(std::ranges::count(field.text, '\n'));
}

std::size_t CsvScanner::field_length() const {
  const auto ends_field = [&](char letter) {
    return letter == delimiter_ || letter == '\n' || letter == '\r';
  };
  return static_cast<std::size_t>(std::ranges::find_if(rest_, ends_field) - rest_.begin());
}

}  // namespace revenant::model
