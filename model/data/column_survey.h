#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/data/csv_dialect.h"
#include "model/data/type_inference.h"

namespace revenant::model {

/// Looks at every value of a CSV column, and then says how to read it.
class ColumnSurvey {
 public:
  struct Reading {
    Notation notation = Notation::plain;
    Type type = Type::text;
  };

  /// A value, and the line it is on.
  struct Witness {
    std::string text;
    std::size_t line = 0;
  };

  explicit ColumnSurvey(const CsvOptions& options);

  void see(const std::string& text, std::size_t line);

  /// The first notation in which every value is a number or a date, or else plain text.
  [[nodiscard]] Reading reading() const;

  /// A value that means something else in a second notation that also fits the whole column.
  [[nodiscard]] std::optional<Witness> ambiguity() const;

  /// Whether every value is a number or a date in `notation`, and not in its rival.
  [[nodiscard]] bool proves(Notation notation) const;

  /// Why a column that looks like numbers is text; empty for any other column.
  [[nodiscard]] std::string why_text() const;

 private:
  struct Candidate {
    Notation notation;
    TypeInference inference{};
    std::optional<std::string> plain{};  ///< Of the last value.
  };

  [[nodiscard]] bool fits(Notation notation) const;

  std::vector<Candidate> candidates_;
  std::optional<Witness> disputed_number_;
  std::optional<Witness> disputed_date_;
  std::optional<Witness> first_word_;
  std::size_t numbers_ = 0;
  std::size_t words_ = 0;
};

}  // namespace revenant::model
