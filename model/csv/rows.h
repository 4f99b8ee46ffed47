#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/csv/dialect.h"
#include "model/csv/scanner.h"

namespace revenant::model {

inline constexpr std::size_t kMostRows = 20'000'000;
inline constexpr std::size_t kMostValuesInTable = 60'000'000;
inline constexpr std::size_t kMostMebibytesOfText = 512;

/// Throws `InputError`. `column` counts from 0.
[[noreturn]] void refuse_cell(std::size_t line, std::size_t column, std::string_view cause);

/// The lines that have something in common, for a note.
struct LineTally {
  std::size_t first = 0;
  std::size_t count = 0;

  void add(std::size_t line) { first = count++ == 0 ? line : first; }

  /// "line 3", or "line 3, like 2 more,"
  [[nodiscard]] std::string text() const;
};

/// The records of a table: its header, and rows of the header's width. A delimiter at the end of
/// each line makes no column. Blank lines, repeats of the header and rules such as "---,---" are no
/// rows. A copy goes on from the same place.
class CsvRows {
 public:
  CsvRows(std::string_view text, const CsvDialect& dialect, const CsvOptions& options);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t line() const { return scanner_.line(); }

  /// Throws `InputError` for a ragged row.
  bool next(CsvRecord& record);

  void leave_out(std::set<std::size_t> lines) { left_out_ = std::move(lines); }

  /// On the lines so far that were skipped, or that the user may have meant to be.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  bool next_record(CsvRecord& record, bool may_be_blank);
  void measure_width();
  void cut_to_width(CsvRecord& record) const;
  [[nodiscard]] bool repeats_header(const CsvRecord& record) const;

  CsvScanner scanner_;
  std::size_t last_line_;
  bool blank_is_null_;
  CsvRecord header_;
  std::size_t header_line_ = 0;
  std::size_t width_ = 0;
  std::size_t most_fields_ = 0;  ///< Those past `width_` must be empty.
  std::vector<std::string> names_;
  std::set<std::size_t> left_out_;
  std::size_t rows_ = 0;
  bool follows_number_ = false;
  LineTally blank_lines_;
  LineTally repeated_headers_;
  LineTally rules_;
  LineTally empty_rows_;
};

}  // namespace revenant::model
