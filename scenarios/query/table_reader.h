#pragma once

#include <filesystem>
#include <string>

#include "faults/plan/bad_input.h"
#include "faults/plan/json_value.h"
#include "model/data/input_error.h"
#include "model/table/layout.h"

namespace revenant::scenarios {

struct LoadedTable {
  model::TableInfo info;
  model::Table content;
  std::size_t files_per_bucket = 1;
  std::filesystem::path file{};  ///< Empty if it was generated.
};

/// Reads one member of a scenario's `tables`, and loads or generates its rows. Throws `BadInput`.
[[nodiscard]] LoadedTable read_table(const faults::JsonValue& entry,
                                     const std::filesystem::path& folder);

/// Runs `action`, and reports the model's complaints as being about `value`, after `prefix`.
template <class Action>
auto blaming(const faults::JsonValue& value, const std::string& prefix, const Action& action) {
  try {
    return action();
  } catch (const model::UnknownName& error) {
    value.refuse(prefix + error.what() + "; " + faults::suggest_name(error.given, error.valid));
  } catch (const model::InputError& error) {
    value.refuse(prefix + error.what());
  }
}

}  // namespace revenant::scenarios
