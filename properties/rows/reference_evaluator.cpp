#include "properties/rows/reference_evaluator.h"

#include <algorithm>
#include <cmath>

#include "model/data/input_error.h"
#include "properties/core/row_comparison.h"
#include "properties/rows/reference_grouping.h"
#include "properties/rows/reference_scalars.h"

namespace revenant::properties {
namespace reference {
namespace {

using model::Row;
using Emit = std::function<void(Row)>;
using Function = model::AggregateCall::Function;

Row side_by_side(Row left, const Row& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// Largest first, so that huge terms cancel before they can swallow small ones.
double sum_of_doubles(Row values, std::int64_t divisor) {
  std::ranges::stable_sort(values, [](const auto& left, const auto& right) {
    return is_less(std::abs(std::get<double>(right)), std::abs(std::get<double>(left)));
  });
  model::Quad sum = 0;
  for (const model::Value& value : values) sum += std::get<double>(value);
  const auto result = static_cast<double>(sum / static_cast<model::Quad>(divisor));
  if (std::isinf(result) && std::isfinite(std::get<double>(values.front())))
    throw QueryError{model::kDoubleOverflow};
  return result;
}

model::Value aggregate(const model::AggregateCall& call, const model::Page& input,
                       const RowList& group) {
  if (!call.argument) return std::ssize(group);
  Row values;
  for (const std::size_t row : group) {
    if (model::Value value = input.columns[*call.argument].value(row); !model::is_null(value))
      values.push_back(std::move(value));
  }
  if (call.distinct) {
    std::ranges::stable_sort(values, is_less);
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

  /// A page serves only as a compact list of rows.
  model::Page rows_of(const model::PlanNode& node) {
    model::Page rows = model::Page::empty(node.schema);
    evaluate(node, [&](const Row& row) { rows.add_row(row); });
    return rows;
  }

 private:
  using Inputs = std::vector<model::PlanNode>;

  void evaluate(const model::PlanNode& node, const Emit& emit) {
    std::visit([&](const auto& step) { this->apply(step, node.inputs, emit); }, node.step);
  }

  static void scan(const model::Page& rows, const model::Channels& columns, const Emit& emit) {
    for (std::size_t row = 0; row < rows.rows; ++row) emit(values_at(rows, row, columns));
  }

  void apply(const model::Scan& step, const Inputs& /*inputs*/, const Emit& emit) {
    scan(*tables_.at(step.table), step.columns, emit);
  }

  void apply(const model::CteScan& step, const Inputs& /*inputs*/, const Emit& emit) {
    scan(rows_of(statement_.ctes[step.cte].query), step.columns, emit);
  }

  void apply(const model::Filter& filter, const Inputs& inputs, const Emit& emit) {
    evaluate(inputs.front(), [&](Row row) {
      if (holds(filter.predicate, row)) emit(std::move(row));
    });
  }

  void apply(const model::Project& project, const Inputs& inputs, const Emit& emit) {
    evaluate(inputs.front(), [&](const Row& row) {
      Row values;
      values.reserve(project.outputs.size());
      for (const model::Expression& output : project.outputs)
        values.push_back(value_of(output, row));
      emit(std::move(values));
    });
  }

  void apply(const model::Aggregate& step, const Inputs& inputs, const Emit& emit) {
    const model::Page input = rows_of(inputs.front());
    const auto emit_group = [&](Row row, const RowList& group, const RowList& /*none*/) {
      for (const model::AggregateCall& call : step.calls)
        row.push_back(aggregate(call, input, group));
      emit(std::move(row));
    };
    for_each_key(input, step.keys, {}, {}, emit_group);
    if (step.keys.empty() && input.rows == 0) emit_group({}, {}, {});
  }

  void apply(const model::Join& join, const Inputs& inputs, const Emit& emit) {
    const model::Page left = rows_of(inputs.front());
    const model::Page right = rows_of(inputs.back());
    for (const auto& [on_left, on_right] : matching_rows(join, left, right)) {
      std::vector<bool> right_matched(on_right.size());
      for (const std::size_t row : on_left) {
        bool matched = false;
        for (std::size_t i = 0; i < on_right.size(); ++i) {
          Row pair = side_by_side(left.row(row), right.row(on_right[i]));
          if (join.residual && !holds(*join.residual, pair)) continue;
          right_matched[i] = matched = true;
          emit(std::move(pair));
        }
        if (join.keeps_left() && !matched)
          emit(side_by_side(left.row(row), Row(right.columns.size())));
      }
      for (std::size_t i = 0; join.keeps_right() && i < on_right.size(); ++i) {
        if (!right_matched[i]) emit(side_by_side(Row(left.columns.size()), right.row(on_right[i])));
      }
    }
  }

  void apply(const model::UnionAll& /*step*/, const Inputs& inputs, const Emit& emit) {
    for (const model::PlanNode& input : inputs) evaluate(input, emit);
  }

  /// For each key, the rows of both sides that have it. Small tables can join to any size, so the
  /// pairs are counted before any is made.
  std::vector<std::pair<RowList, RowList>> matching_rows(const model::Join& join,
                                                         const model::Page& left,
                                                         const model::Page& right) {
    std::vector<std::pair<RowList, RowList>> matches;
    for_each_key(left, join.left_keys, right, join.right_keys,
                 [&](const Row& key, const RowList& on_left, const RowList& on_right) {
                   if (std::ranges::any_of(key, model::is_null)) {
                     matches.insert(matches.end(), {{on_left, {}}, {{}, on_right}});
                     return;
                   }
                   matches.emplace_back(on_left, on_right);
                   joined_values_ += on_left.size() * on_right.size() *
                                     (left.columns.size() + right.columns.size());
                 });
    if (joined_values_ > kMostJoinedValues)
      throw model::InputError("its joins pair up {} values, and the limit is {}", joined_values_,
                              kMostJoinedValues);
    return matches;
  }

  static constexpr std::size_t kMostJoinedValues = 100'000'000;

  std::size_t joined_values_ = 0;
  const model::Statement& statement_;
  const Tables& tables_;
};

}  // namespace
}  // namespace reference

Answer evaluate_reference(const model::Statement& statement, const Tables& tables) {
  try {
    model::Page rows = reference::Evaluator(statement, tables).rows_of(statement.query);
    sort_rows(rows);
    return rows;
  } catch (const reference::QueryError& error) {
    return tl::unexpected(error.message);
  }
}

}  // namespace revenant::properties
