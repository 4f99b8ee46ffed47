// FROM a, b WHERE a.key = b.key.

#include <numeric>

#include "model/sql/binder/expression_binder.h"
#include "model/sql/binder/relation.h"

namespace revenant::model::sql {
namespace {

/// Conditions number the columns as FROM lists them, while the joins may come in another order.
class TableListBinder {
 public:
  TableListBinder(const ParseTree& tree, const PgQuery__SelectStmt& select,
                  std::vector<Relation> items)
      : tree_(tree), select_(select), items_(std::move(items)) {
    for (std::size_t i = 0; i < items_.size(); ++i) {
      joined_.scope.refuse_shared_names(tree, offset_of_table(*select.from_clause[i]),
                                        items_[i].scope);
      joined_.scope = joined_.scope.beside(items_[i].scope, firsts_.back());
      firsts_.push_back(firsts_.back() + items_[i].plan.schema.size());
    }
    positions_.resize(firsts_.back(), kNotJoined);
    if (select.where_clause != nullptr)
      conditions_ = conjuncts_of(
          ExpressionBinder(tree, joined_.scope).bind_predicate(*select.where_clause, "WHERE"));
  }

  Relation bind() && {
    joined_.plan = std::move(items_.front().plan);
    place(0, 0);
    std::vector<std::size_t> waiting(items_.size() - 1);
    std::iota(waiting.begin(), waiting.end(), 1);
    while (!waiting.empty()) {
      auto next = waiting.begin();
      while (next != waiting.end() && !try_to_join(*next)) ++next;
      if (next == waiting.end())
        tree_.refuse(offset_of_table(*select_.from_clause[waiting.front()]),
                     "a table in a list needs an equality in WHERE that joins it to the others");
      waiting.erase(next);
    }
    for (NamedColumn& column : joined_.scope.columns) column.value = in_plan(column.value);
    if (!conditions_.empty())
      joined_.plan =
          filtered(std::move(joined_.plan), in_plan(conjunction_of(std::move(conditions_))));
    return std::move(joined_);
  }

 private:
  static constexpr std::size_t kNotJoined = SIZE_MAX;

  void place(std::size_t item, std::size_t first_position) {
    for (std::size_t column = firsts_[item]; column < firsts_[item + 1]; ++column)
      positions_[column] = first_position++;
  }

  [[nodiscard]] Expression in_plan(Expression expression) const {
    expression.renumber_columns([&](std::size_t column) { return positions_[column]; });
    return expression;
  }

  [[nodiscard]] bool reads_only_joined(const Expression& side) const {
    bool is_known = side.reads_only(0, SIZE_MAX);
    side.for_each_column(
        [&](std::size_t column) { is_known = is_known && positions_[column] != kNotJoined; });
    return is_known;
  }

  bool try_to_join(std::size_t item) {
    std::vector<Expression> left_keys;
    std::vector<Expression> right_keys;
    for (Expression& condition : std::exchange(conditions_, {})) {
      std::vector<Expression>& sides = condition.operands;
      const auto equates = [&](std::size_t left) {
        return condition.kind == Expression::Kind::equal && reads_only_joined(sides[left]) &&
               sides[1 - left].reads_only(firsts_[item], firsts_[item + 1]);
      };
      if (equates(1)) std::swap(sides[0], sides[1]);
      if (!equates(0)) {
        conditions_.push_back(std::move(condition));
        continue;
      }
      sides[1].renumber_columns([&](std::size_t column) { return column - firsts_[item]; });
      left_keys.push_back(in_plan(std::move(sides[0])));
      right_keys.push_back(std::move(sides[1]));
    }
    if (left_keys.empty()) return false;
    PlanNode& right = items_[item].plan;
    const Join step{Join::Kind::inner, as_columns(joined_.plan, left_keys),
                    as_columns(right, right_keys)};
    Schema schema = joined_.plan.schema;
    place(item, schema.size());
    schema.insert(schema.end(), right.schema.begin(), right.schema.end());
    joined_.plan = on_top_of(std::move(joined_.plan), step, std::move(schema));
    joined_.plan.inputs.push_back(std::move(right));
    return true;
  }

  const ParseTree& tree_;
  const PgQuery__SelectStmt& select_;
  std::vector<Relation> items_;
  Channels firsts_{0};  ///< The first column of each item, and then the end.
  Channels positions_;  ///< Of each column, in the plan so far.
  std::vector<Expression> conditions_;
  Relation joined_;
};

}  // namespace

Relation bind_table_list(const ParseTree& tree, const PgQuery__SelectStmt& select,
                         std::vector<Relation> items) {
  return TableListBinder(tree, select, std::move(items)).bind();
}

}  // namespace revenant::model::sql
