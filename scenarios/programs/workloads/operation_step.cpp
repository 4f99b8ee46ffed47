#include "scenarios/programs/workloads/operation_step.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scenarios/programs/states/row_messages.h"

namespace revenant::scenarios {
namespace {

std::vector<std::int64_t> numbers_of(const std::vector<properties::RowKey>& keys) {
  std::vector<std::int64_t> numbers(keys.size());
  std::ranges::transform(keys, numbers.begin(), [](auto key) { return sim::raw(key); });
  return numbers;
}

}  // namespace

properties::TableOperation operation_for(const PlannedOperation& planned,
                                         const Declaration& declaration) {
  properties::TableOperation operation{planned.name, planned.step, kind_of_step(planned.step),
                                       planned.keys};
  for (const properties::RowKey key : planned.keys) {
    if (operation.kind != OperationKind::erase)
      operation.rows.push_back(declaration.row(key, planned.name));
  }
  return operation;
}

std::string describe(const properties::TableOperation& operation) {
  constexpr std::array<std::string_view, kRowSteps.size()> kDeeds{
      "appends", "overwrites the table with", "deletes", "upserts"};
  if (!operation.changes_rows()) return "begins " + operation.name;
  return fmt::format("begins {}, which {} {} {}", operation.name,
                     kDeeds.at(sim::raw(operation.kind)),
                     operation.keys.size() == 1 ? "the key" : "the keys",
                     fmt::join(numbers_of(operation.keys), ", "));
}

tl::expected<properties::TableOperation::Claim, std::string> ask_for(
    const properties::TableOperation& operation, const model::Schema& schema,
    ProgramActor& writer) {
  using Claim = properties::TableOperation::Claim;
  faults::Json arguments{{"id", operation.name}};
  if (operation.changes_rows()) {
    arguments.update(rows_message(schema, operation.rows));
    arguments["keys"] = numbers_of(operation.keys);
  }
  Claim claim = Claim::committed;
  const auto read = [&](const faults::JsonValue& answer) {
    if (operation.changes_rows() || answer.find("outcome"))
      claim = static_cast<Claim>(answer.at("outcome").one_of("outcome", properties::kClaimNames));
  };
  return writer.step(operation.step, arguments, read).map([&] { return claim; });
}

}  // namespace revenant::scenarios
