#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace revenant::model {

struct CsvField {
  std::string text;
  bool quoted = false;
};

using CsvRecord = std::vector<CsvField>;

/// Splits CSV text into records. It is written here because the usual libraries do not tell a
/// quoted field from a bare one, which is what tells the text "NA" from a NULL.
class CsvScanner {
 public:
  /// Skips the lines before `first_line`, whatever is in them.
  CsvScanner(std::string_view text, char delimiter, std::size_t first_line);

  /// Reads the next record, or returns false at the end. A line may end in LF, CRLF or CR.
  /// Throws `InputError` for a quote that is never closed or is followed by more text.
  bool next(CsvRecord& record);

  /// The line on which the last record began, from 1.
  [[nodiscard]] std::size_t line() const { return record_line_; }
  [[nodiscard]] std::size_t next_line() const { return next_line_; }

 private:
  void skip_separator();
  void read_quoted(CsvField& field, std::size_t position);
  [[nodiscard]] std::size_t field_length() const;

  std::string_view rest_;
  char delimiter_;
  std::size_t record_line_ = 0;
  std::size_t next_line_ = 1;
};

}  // namespace revenant::model
