#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "faults/input/bad_input.h"
#include "faults/input/json_value.h"
#include "model/data/input_error.h"
#include "model/table/layout.h"

namespace revenant::scenarios {

struct LoadedTable {
  model::TableInfo info{};
  model::Table content;
  std::size_t files_per_bucket = 1;
  std::vector<std::filesystem::path>
      files{};  ///< Those that it was read from, the named one first.
};

/// Rows, by table, that stand in for whatever source a scenario names.
using GivenRows = std::map<std::string, std::shared_ptr<const model::Table>>;

/// Reads one member of a scenario's `tables`, and loads or generates its rows. Throws `BadInput`.
[[nodiscard]] LoadedTable read_table(const faults::JsonValue& entry,
                                     const std::filesystem::path& folder,
                                     const GivenRows& given = {});

/// The positions of the columns that `list` names, if it is there. Throws `BadInput`.
[[nodiscard]] model::Channels read_columns(const std::optional<faults::JsonValue>& list,
                                           const model::Schema& schema);

/// Refuses `source` if no table can have the `name` that it gives.
void check_table_name(const std::string& name, const faults::JsonValue& source);

/// Whether a table's `key` says how its rows are stored, and not where they come from.
[[nodiscard]] bool is_layout_key(std::string_view key);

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
