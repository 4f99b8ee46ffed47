#include "engine/operators/vector_evaluator.h"

#include <numeric>

#include "engine/operators/function_kernels.h"
#include "engine/operators/scalar_kernels.h"

namespace revenant::engine {
namespace {

using model::Column;
using model::Expression;
using Kind = Expression::Kind;
using RowList = std::vector<model::RowIndex>;

RowList every_row(const model::Page& page) {
  RowList rows(page.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

/// An operand sees only the rows that are still undecided, so it can rely on those before it.
Fallible<Column> evaluate_for(const RowList& rows, const Expression& operand,
                              const model::Page& page) {
  if (rows.size() == page.rows) return evaluate(operand, page);
  model::Page chosen{std::vector<Column>(page.columns.size(), Column(model::Type::text)),
                     rows.size()};
  operand.for_each_column([&](std::size_t position) {
    if (chosen.columns[position].size() > 0) return;
    chosen.columns[position] = Column(page.columns[position].type());
    for (const model::RowIndex row : rows)
      chosen.columns[position].add_from(page.columns[position], row);
  });
  return evaluate(operand, chosen);
}

/// AND or OR, in three-valued logic, of the columns that it is given one after another.
class Connective {
 public:
  Connective(bool is_or, const model::Page& page)
      : decisive_(is_or ? 1 : 0), truth_(page.rows, is_or ? 0 : 1), undecided_(every_row(page)) {}

  [[nodiscard]] const RowList& undecided() const { return undecided_; }

  /// `values` has a row for each of `undecided()`, or else for each row of the page.
  void add(const Column& values) {
    const bool is_whole = values.size() == truth_.size();
    for (std::size_t i = 0; i < undecided_.size(); ++i) {
      const std::size_t row = is_whole ? undecided_[i] : i;
      if (values.is_null(row)) {
        truth_[undecided_[i]] = kUnknown;
      } else if (values.integer(row) == decisive_) {
        truth_[undecided_[i]] = decisive_;
      }
    }
    std::erase_if(undecided_, [&](model::RowIndex row) { return truth_[row] == decisive_; });
  }

  [[nodiscard]] Column result() const {
    Column out(model::Type::boolean);
    for (const std::int8_t value : truth_)
      value == kUnknown ? out.add_null() : out.add_integer(value);
    return out;
  }

 private:
  static constexpr std::int8_t kUnknown = -1;

  std::int8_t decisive_;
  std::vector<std::int8_t> truth_;
  RowList undecided_;
};

Fallible<Column> apply_connective(const Expression& expression, const model::Page& page) {
  Connective connective(expression.kind == Kind::logical_or, page);
  for (const Expression& operand : expression.operands) {
    auto values = evaluate_for(connective.undecided(), operand, page);
    if (!values) return values;
    connective.add(*values);
  }
  return connective.result();
}

Fallible<Column> apply_in_list(const Expression& expression, const model::Page& page) {
  auto wanted = evaluate(expression.operands.front(), page);
  if (!wanted) return wanted;
  Connective any(true, page);
  for (const Expression& item : std::span(expression.operands).subspan(1)) {
    auto values = evaluate(item, page);
    if (!values) return values;
    any.add(kernels::comparison(Kind::equal, *wanted, *values));
  }
  return any.result();
}

/// Removes from `open` and returns those of its rows for which `holds(position in open)`.
template <class Test>
RowList take_rows(RowList& open, const Test& holds) {
  RowList taken;
  RowList left;
  for (std::size_t i = 0; i < open.size(); ++i) (holds(i) ? taken : left).push_back(open[i]);
  open = std::move(left);
  return taken;
}

/// CASE or COALESCE. Each branch is evaluated for its own rows, and the results are interleaved.
Fallible<Column> apply_choice(const Expression& expression, const model::Page& page) {
  Column results(expression.type);
  RowList result_of(page.rows);
  RowList open = every_row(page);
  for (auto operand = expression.operands.begin(); !open.empty(); ++operand) {
    const bool is_last = operand + 1 == expression.operands.end();
    auto values = evaluate_for(open, *operand, page);
    if (!values) return values;
    RowList rows = open;
    if (is_last) {
      open.clear();
    } else if (expression.kind == Kind::coalesce) {
      take_rows(open, [&](std::size_t i) { return !values->is_null(i); });
    } else {
      rows = take_rows(open, [&](std::size_t i) { return values->integer(i) != 0; });
      values = evaluate_for(rows, *++operand, page);
      if (!values) return values;
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
      result_of[rows[i]] = static_cast<model::RowIndex>(results.size() + i);
    results.add_range(*values, 0, rows.size());
  }
  Column out(expression.type);
  for (const model::RowIndex result : result_of) out.add_from(results, result);
  return out;
}

Fallible<Column> apply_to_operands(const Expression& expression,
                                   const std::vector<Column>& operands) {
  const Column& first = operands.front();
  if (expression.is_function()) return kernels::function(expression, operands);
  if (expression.is_arithmetic())
    return kernels::arithmetic(expression.kind, expression.type, first, operands.back());
  if (expression.is_comparison())
    return kernels::comparison(expression.kind, first, operands.back());
  if (expression.kind == Kind::like)
    return kernels::like(first, operands.back(), std::get<std::string>(expression.constant));
  if (expression.kind != Kind::is_null) return kernels::unary(expression, first);
  Column out(expression.type);
  for (std::size_t row = 0; row < first.size(); ++row) out.add_integer(first.is_null(row) ? 1 : 0);
  return out;
}

}  // namespace

Fallible<Column> evaluate(const Expression& expression, const model::Page& page) {
  switch (expression.kind) {
    case Kind::column: return page.columns[expression.column];
    case Kind::constant: return Column::repeating(expression.type, expression.constant, page.rows);
    case Kind::logical_and:
    case Kind::logical_or: return apply_connective(expression, page);
    case Kind::in_list: return apply_in_list(expression, page);
    case Kind::case_when:
    case Kind::coalesce: return apply_choice(expression, page);
    default: break;
  }
  const auto operands = project(expression.operands, page);
  if (!operands) return tl::unexpected(operands.error());
  return apply_to_operands(expression, operands->columns);
}

Fallible<model::Page> project(const std::vector<Expression>& expressions, const model::Page& page) {
  model::Page result{{}, page.rows};
  result.columns.reserve(expressions.size());
  for (const Expression& expression : expressions) {
    auto column = evaluate(expression, page);
    if (!column) return tl::unexpected(std::move(column.error()));
    result.columns.push_back(std::move(*column));
  }
  return result;
}

// A NULL's slot holds zero.
Fallible<RowList> rows_where(const Expression& predicate, const model::Page& page) {
  return evaluate(predicate, page).map([&](const Column& truth) {
    RowList kept = every_row(page);
    std::erase_if(kept, [&](model::RowIndex row) { return truth.integer(row) == 0; });
    return kept;
  });
}

}  // namespace revenant::engine
