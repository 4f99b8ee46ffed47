#pragma once

#include "model/csv/rows.h"

namespace revenant::model {

/// Decides which fields of a CSV file are NULL. Empty ones are, and so are the unquoted
/// `null_words`. Unless the user has listed those, two things are inferred: words such as N/A are
/// NULL among numbers and dates, and NA is text among codes such as NO and ZA.
class NullRule {
 public:
  NullRule(const CsvOptions& options, std::size_t columns) : options_(options), columns_(columns) {}

  /// Shows it a field. Returns whether that is NULL unless its column is text.
  bool see(const CsvField& field, std::size_t column, std::size_t line);

  /// Once all fields are seen. Adds what it has inferred to `notes`, and throws `InputError` if NA
  /// may be either.
  void settle(const Schema& schema, std::vector<std::string>& notes);

  [[nodiscard]] bool is_null(const CsvField& field, std::size_t column, Type type) const;

 private:
  struct Evidence {
    LineTally na;
    LineTally placeholders;
    std::string first_placeholder;
    std::size_t longest_code = 0;
    bool has_only_codes = true;
    bool has_quotes = false;  ///< Around a code, so that a bare NA is none.
    bool na_is_text = false;
  };

  [[nodiscard]] bool is_listed(std::string_view text) const;

  const CsvOptions& options_;
  std::vector<Evidence> columns_;
};

}  // namespace revenant::model
