#pragma once

#include <string_view>

#include "model/data/schema.h"

namespace revenant::model {

/// Finds the narrowest type that holds every value of a column without losing anything. Codes with
/// leading zeros and integers too long for a bigint stay text, as does a column without values.
class TypeInference {
 public:
  void see(std::string_view text);
  [[nodiscard]] Type type() const;

 private:
  unsigned possible_ = ~0U;  ///< A bit for each `Type`.
  bool seen_any_ = false;
  bool seen_digit_ = false;
};

}  // namespace revenant::model
