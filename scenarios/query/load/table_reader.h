#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "faults/input/bad_input.h"
#include "faults/input/json_value.h"
#include "model/data/input_error.h"
#include "model/data/page.h"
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
auto with_errors_at(const faults::JsonValue& value, const std::string& prefix,
                    const Action& action) {
  try {
    return action();
  } catch (const model::UnknownName& error) {
    value.refuse(prefix + error.what() + "; " + faults::suggest_name(error.given, error.valid));
  } catch (const model::InputError& error) {
    value.refuse(prefix + error.what());
  }
}

/// One value as a scenario writes it. Reading throws `BadInput`.
[[nodiscard]] model::Value read_cell(const faults::JsonValue& cell, model::Type type);
[[nodiscard]] faults::Json cell_of(const model::Value& value, model::Type type);

struct ColumnEntry {
  std::string name;
  faults::JsonValue entry;
};

/// `columns` is a list of objects with a `name`, or an object by name. Only the list keeps its
/// order when a tool sorts the file's keys. Throws `BadInput`.
[[nodiscard]] std::vector<ColumnEntry> read_column_entries(const faults::JsonValue& columns);

/// Reads the `columns` and `rows` of a table's entry. Throws `BadInput`.
[[nodiscard]] model::Table read_inline_rows(const faults::JsonValue& entry);

/// Sets those two keys of `entry`, so that they read back as exactly `table`.
void write_inline_rows(const model::Table& table, faults::Json& entry);

/// Makes the rows that a `generate` object describes. They depend on that object and the table's
/// name alone, and a column does not change when another is added. Throws `BadInput`.
[[nodiscard]] model::Table generate_table(const std::string& name, const faults::JsonValue& recipe);

}  // namespace revenant::scenarios
