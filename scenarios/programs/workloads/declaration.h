#pragma once

#include "faults/input/json_value.h"
#include "model/data/schema.h"
#include "properties/history/table_history.h"

namespace revenant::scenarios {

using OperationKind = properties::TableOperation::Kind;

/// The steps that change rows, in the order of their kinds.
inline constexpr std::array<std::string_view, 4> kRowSteps{"append", "overwrite", "delete",
                                                           "upsert"};

/// What a program says that it can do, in its answer to `start`.
struct Declaration {
  /// One that declares nothing can only append, by the step "write".
  [[nodiscard]] static Declaration read(const faults::JsonValue& answer);

  [[nodiscard]] bool is_empty() const { return steps.front() == "write"; }
  [[nodiscard]] bool has(std::string_view step) const;
  [[nodiscard]] model::Schema schema() const;
  [[nodiscard]] model::Row row(properties::RowKey key, const std::string& operation) const;

  /// One of them that writes rows.
  [[nodiscard]] const std::string& loading_step() const;

  std::vector<std::string> steps{"write"};
  properties::Isolation isolation = properties::Isolation::serializable;
  std::optional<sim::Duration> retention{};
};

/// Any step that the protocol does not name is maintenance.
[[nodiscard]] OperationKind kind_of_step(std::string_view step);

/// Throws `BadInput` unless `name` is text that is fit for a scope and a story. The usual limit is
/// that of a step, and leaves room for the number in an id.
[[nodiscard]] std::string read_name(const faults::JsonValue& name, std::size_t longest = 32);

}  // namespace revenant::scenarios
