#pragma once

#include <array>
#include <optional>
#include <string>

#include "model/csv/dialect.h"
#include "model/csv/type_inference.h"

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

  void see(const std::string& text, std::size_t line);

  /// The first notation in which every value is a number or a date, or else plain text.
  [[nodiscard]] Reading reading(const CsvOptions& options) const;

  /// Whether every value is a number or a date in `notation`, and not in its rival.
  [[nodiscard]] bool proves(Notation notation) const;

  /// A value that means something else in the rival of `notation`, if that fits the column too.
  [[nodiscard]] std::optional<Witness> ambiguity(Notation notation) const;

  /// The first value that does not fit `notation`.
  [[nodiscard]] const std::optional<Witness>& misfit(Notation notation) const {
    return of(notation).misfit;
  }

  /// Whether all its values are like 192.168.100.200, which would pass for a number with dots.
  [[nodiscard]] bool has_only_addresses() const { return has_only_addresses_; }

  /// Why a column that looks like numbers or dates is text; empty for any other column.
  [[nodiscard]] std::string why_text() const;

 private:
  struct Candidate {
    Notation notation;
    TypeInference inference{};
    std::optional<std::string> plain{};  ///< Of the last value.
    std::optional<Witness> misfit{};
    std::optional<Witness> disputed{};  ///< The first value that its rival reads differently.
  };

  [[nodiscard]] const Candidate& of(Notation notation) const {
    return candidates_.at(static_cast<std::size_t>(notation));
  }
  [[nodiscard]] bool fits(Notation notation) const;

  std::array<Candidate, 5> candidates_{{{Notation::plain},
                                        {Notation::decimal_point},
                                        {Notation::decimal_comma},
                                        {Notation::day_first},
                                        {Notation::month_first}}};
  bool seen_comma_ = false;
  bool has_only_addresses_ = true;
  std::optional<Witness> first_word_;
  std::size_t numbers_ = 0;
  std::size_t words_ = 0;
};

}  // namespace revenant::model
