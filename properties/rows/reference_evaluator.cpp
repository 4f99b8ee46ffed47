#include "properties/rows/reference_evaluator.h"

#include <algorithm>
#include <cfloat>

#include "properties/rows/reference_scalars.h"
#include "properties/rows/row_comparison.h"

namespace revenant::properties {
namespace reference {
namespace {

using model::Row;
using Relation = std::vector<Row>;
using Function = model::AggregateCall::Function;

Row values_of(const std::vector<model::Expression>& expressions, const Row& row) {
  Row values;
  for (const model::Expression& expression : expressions)
    values.push_back(value_of(expression, row));
  return values;
}

/// Largest first, so that huge terms cancel before they can swallow small ones.
long double sum_of_doubles(Row values) {
  std::stable_sort(values.begin(), values.end(), [](const auto& left, const auto& right) {
    return is_less(std::abs(std::get<double>(right)), std::abs(std::get<double>(left)));
  });
  long double sum = 0;
  for (const model::Value& value : values) sum += std::get<double>(value);
  return sum;
}

model::Value aggregate(const model::AggregateCall& call, const Relation& group) {
  Row values;
  for (const Row& row : group) {
    if (model::Value value = value_of(call.argument, row); !model::is_null(value))
      values.push_back(std::move(value));
  }
  const std::int64_t count = std::ssize(values);
  if (call.function == Function::count) return count;
  if (values.empty()) return {};
  if (call.function == Function::min)
    return *std::min_element(values.begin(), values.end(), is_less);
  if (call.function == Function::max)
    return *std::max_element(values.begin(), values.end(), is_less);
  if (call.argument.type == model::Type::bigint) {
    __int128_t sum = 0;
    for (const model::Value& value : values) sum += std::get<std::int64_t>(value);
    return call.function == Function::sum
               ? to_bigint(sum)
               : static_cast<double>(static_cast<long double>(sum) / count);
  }
  long double result = sum_of_doubles(std::move(values));
  if (call.function == Function::avg) result /= count;
  if (std::isfinite(result) && (result > DBL_MAX || result < -DBL_MAX))
    throw QueryError{model::kDoubleOverflow};
  return static_cast<double>(result);
}

Relation apply(const model::Aggregate& step, Relation input) {
  const auto key_order = [](const Row& left, const Row& right) {
    return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end(),
                                        is_less);
  };
  std::map<Row, Relation, decltype(key_order)> groups;
  if (step.keys.empty()) groups[{}];
  for (Row& row : input) groups[values_of(step.keys, row)].push_back(std::move(row));
  Relation output;
  for (const auto& [key, group] : groups) {
    Row& row = output.emplace_back(key);
    for (const model::AggregateCall& call : step.calls) row.push_back(aggregate(call, group));
  }
  return output;
}

Relation relation_of(const model::PlanNode& node,
                     const std::map<std::string, model::Table>& tables) {
  if (const auto* scan = std::get_if<model::Scan>(&node.step)) {
    const model::Page& data = tables.at(scan->table).data;
    Relation rows(data.rows);
    for (std::size_t i = 0; i < data.rows; ++i) {
      for (const std::size_t column : scan->columns)
        rows[i].push_back(data.columns[column].value(i));
    }
    return rows;
  }
  Relation rows = relation_of(node.inputs.front(), tables);
  if (const auto* filter = std::get_if<model::Filter>(&node.step)) {
    std::erase_if(rows, [&](const Row& row) {
      return value_of(filter->predicate, row) != model::Value{std::int64_t{1}};
    });
  } else if (const auto* project = std::get_if<model::Project>(&node.step)) {
    for (Row& row : rows) row = values_of(project->outputs, row);
  } else {
    return apply(std::get<model::Aggregate>(node.step), std::move(rows));
  }
  return rows;
}

}  // namespace
}  // namespace reference

Answer evaluate_reference(const model::PlanNode& query,
                          const std::map<std::string, model::Table>& tables) {
  try {
    std::vector<model::Row> rows = reference::relation_of(query, tables);
    sort_rows(rows);
    return rows;
  } catch (const reference::QueryError& error) {
    return tl::unexpected(std::string(error.message));
  }
}

}  // namespace revenant::properties
