#pragma once

#include <string_view>

#include "model/data/schema.h"

namespace revenant::model {

/// Whether `text` is a `type` without losing anything, such as a leading zero.
[[nodiscard]] bool reads_naturally_as(Type type, std::string_view text);

/// Finds the narrowest type that holds every value of a column without losing anything. Codes with
/// leading zeros, phone numbers and integers too long for the type stay text, as does a column
/// without values.
class TypeInference {
 public:
  void see(std::string_view text);
  [[nodiscard]] Type type() const;
  [[nodiscard]] bool can_only_be_text() const;

 private:
  unsigned possible_ = ~0U;  ///< A bit for each `Type`.
  bool seen_any_ = false;
  bool seen_digit_ = false;
};

}  // namespace revenant::model
