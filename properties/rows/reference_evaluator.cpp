#include "properties/rows/reference_evaluator.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "model/data/input_error.h"
#include "properties/rows/reference_scalars.h"
#include "properties/rows/row_comparison.h"

namespace revenant::properties {
namespace reference {
namespace {

using model::Row;
using Relation = std::vector<Row>;
using Function = model::AggregateCall::Function;

struct KeyOrder {
  bool operator()(const Row& left, const Row& right) const {
    return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end(),
                                        is_less);
  }
};

Row values_at(const Row& row, const model::Channels& columns) {
  Row values;
  values.reserve(columns.size());
  for (const std::size_t column : columns) values.push_back(row[column]);
  return values;
}

Row side_by_side(const Row& left, const Row& right) {
  Row both;
  both.reserve(left.size() + right.size());
  both.insert(both.end(), left.begin(), left.end());
  both.insert(both.end(), right.begin(), right.end());
  return both;
}

/// Largest first, so that huge terms cancel before they can swallow small ones.
double sum_of_doubles(Row values, std::int64_t divisor) {
  std::stable_sort(values.begin(), values.end(), [](const auto& left, const auto& right) {
    return is_less(std::abs(std::get<double>(right)), std::abs(std::get<double>(left)));
  });
  model::Quad sum = 0;
  for (const model::Value& value : values) sum += std::get<double>(value);
  const auto result = static_cast<double>(sum / static_cast<model::Quad>(divisor));
  if (std::isinf(result) && std::isfinite(std::get<double>(values.front())))
    throw QueryError{model::kDoubleOverflow};
  return result;
}

model::Value aggregate(const model::AggregateCall& call, const Relation& group) {
  if (!call.argument) return std::ssize(group);
  Row values;
  for (const Row& row : group) {
    if (!model::is_null(row[*call.argument])) values.push_back(row[*call.argument]);
  }
  if (call.distinct) {
    std::stable_sort(values.begin(), values.end(), is_less);
    values.erase(std::unique(values.begin(), values.end(), std::not_fn(is_less)), values.end());
  }
  const std::int64_t count = std::ssize(values);
  if (call.function == Function::count) return count;
  if (values.empty()) return {};
  if (call.function == Function::min)
    return *std::min_element(values.begin(), values.end(), is_less);
  if (call.function == Function::max)
    return *std::max_element(values.begin(), values.end(), is_less);
  if (call.argument_type == model::Type::float8)
    return sum_of_doubles(std::move(values), call.function == Function::avg ? count : 1);
  __int128_t sum = 0;
  for (const model::Value& value : values) sum += std::get<std::int64_t>(value);
  if (call.function == Function::sum) return to_bigint(sum);
  return static_cast<double>(static_cast<model::Quad>(sum) / static_cast<model::Quad>(count));
}

class Evaluator {
 public:
  Evaluator(const model::Statement& statement, const Tables& tables)
      : statement_(statement), tables_(tables) {}

  Relation rows_of(const model::PlanNode& node) {
    return std::visit([&](const auto& step) { return apply(step, node.inputs); }, node.step);
  }

 private:
  using Inputs = std::vector<model::PlanNode>;

  Relation apply(const model::Scan& scan, const Inputs& /*inputs*/) {
    const model::Page& data = *tables_.at(scan.table);
    Relation rows(data.rows);
    for (std::size_t i = 0; i < data.rows; ++i) {
      rows[i].reserve(scan.columns.size());
      for (const std::size_t column : scan.columns)
        rows[i].push_back(data.columns.at(column).value(i));
    }
    return rows;
  }

  Relation apply(const model::CteScan& scan, const Inputs& /*inputs*/) {
    Relation rows = rows_of(statement_.ctes[scan.cte].query);
    for (Row& row : rows) row = values_at(row, scan.columns);
    return rows;
  }

  Relation apply(const model::Filter& filter, const Inputs& inputs) {
    Relation rows = rows_of(inputs.front());
    std::erase_if(rows, [&](const Row& row) { return !holds(filter.predicate, row); });
    return rows;
  }

  Relation apply(const model::Project& project, const Inputs& inputs) {
    Relation rows = rows_of(inputs.front());
    for (Row& row : rows) {
      Row values;
      values.reserve(project.outputs.size());
      for (const model::Expression& output : project.outputs)
        values.push_back(value_of(output, row));
      row = std::move(values);
    }
    return rows;
  }

  Relation apply(const model::Aggregate& step, const Inputs& inputs) {
    std::map<Row, Relation, KeyOrder> groups;
    if (step.keys.empty()) groups[{}];
    for (Row& row : rows_of(inputs.front()))
      groups[values_at(row, step.keys)].push_back(std::move(row));
    Relation output;
    for (const auto& [key, group] : groups) {
      Row& row = output.emplace_back(key);
      for (const model::AggregateCall& call : step.calls) row.push_back(aggregate(call, group));
    }
    return output;
  }

  Relation apply(const model::Join& join, const Inputs& inputs) {
    const Relation right = rows_of(inputs.back());
    std::map<Row, std::vector<std::size_t>, KeyOrder> by_key;
    for (std::size_t i = 0; i < right.size(); ++i) {
      Row key = values_at(right[i], join.right_keys);
      if (std::none_of(key.begin(), key.end(), model::is_null)) by_key[std::move(key)].push_back(i);
    }
    Relation output;
    std::vector<bool> right_matched(right.size());
    const std::vector<std::size_t> none;
    for (const Row& left : rows_of(inputs.front())) {
      const std::size_t rows_before = output.size();
      const auto found = by_key.find(values_at(left, join.left_keys));
      for (const std::size_t i : found == by_key.end() ? none : found->second) {
        Row pair = side_by_side(left, right[i]);
        if (join.residual && !holds(*join.residual, pair)) continue;
        right_matched[i] = true;
        add_within_limit(std::move(pair), output);
      }
      if (join.keeps_left() && output.size() == rows_before)
        output.push_back(side_by_side(left, Row(inputs.back().schema.size())));
    }
    for (std::size_t i = 0; join.keeps_right() && i < right.size(); ++i) {
      if (!right_matched[i])
        output.push_back(side_by_side(Row(inputs.front().schema.size()), right[i]));
    }
    return output;
  }

  Relation apply(const model::UnionAll& /*step*/, const Inputs& inputs) {
    Relation all;
    for (const model::PlanNode& input : inputs) {
      for (Row& row : rows_of(input)) add_within_limit(std::move(row), all);
    }
    return all;
  }

  static void add_within_limit(Row row, Relation& rows) {
    if ((rows.size() + 1) * (row.size() + 1) > kMostJoinedValues) {
      throw model::InputError(
          fmt::format("a join or a union yields more than {} rows of {} columns, which is more "
                      "than the judges can hold",
                      rows.size(), row.size()));
    }
    rows.push_back(std::move(row));
  }

  /// About 4 GB. A small table joined with itself can reach any size.
  static constexpr std::size_t kMostJoinedValues = 100'000'000;

  const model::Statement& statement_;
  const Tables& tables_;
};

}  // namespace
}  // namespace reference

Answer evaluate_reference(const model::Statement& statement, const Tables& tables) {
  try {
    std::vector<model::Row> rows = reference::Evaluator(statement, tables).rows_of(statement.query);
    sort_rows(rows);
    return rows;
  } catch (const reference::QueryError& error) {
    return tl::unexpected(error.message);
  }
}

}  // namespace revenant::properties
