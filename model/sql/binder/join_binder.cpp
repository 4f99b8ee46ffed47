// JOIN with ON or USING.

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/binder/expression_binder.h"
#include "model/sql/binder/relation.h"

namespace revenant::model::sql {
namespace {

/// Keys are over their own side's columns, and the rest over both sides'.
struct JoinCondition {
  std::vector<Expression> left_keys;
  std::vector<Expression> right_keys;
  std::vector<Expression> rest;
};

Join::Kind kind_of(PgQuery__JoinType type) {
  if (type == PG_QUERY__JOIN_TYPE__JOIN_LEFT) return Join::Kind::left;
  if (type == PG_QUERY__JOIN_TYPE__JOIN_RIGHT) return Join::Kind::right;
  return type == PG_QUERY__JOIN_TYPE__JOIN_FULL ? Join::Kind::full : Join::Kind::inner;
}

JoinCondition condition_on(const ParseTree& tree, const Node& on, const Relation& left,
                           const Relation& right) {
  const std::size_t width = left.plan.schema.size();
  const Scope both = left.scope.beside(right.scope, width);
  JoinCondition condition;
  for (Expression& conjunct : conjuncts_of(ExpressionBinder(tree, both).bind_predicate(on, "ON"))) {
    std::vector<Expression>& sides = conjunct.operands;
    const auto equates = [&](std::size_t first) {
      return conjunct.kind == Expression::Kind::equal && sides[first].reads_only(0, width) &&
             sides[1 - first].reads_only(width, SIZE_MAX);
    };
    if (equates(1)) std::swap(sides[0], sides[1]);
    if (!equates(0)) {
      condition.rest.push_back(std::move(conjunct));
      continue;
    }
    sides[1].renumber_columns([&](std::size_t column) { return column - width; });
    condition.left_keys.push_back(std::move(sides[0]));
    condition.right_keys.push_back(std::move(sides[1]));
  }
  if (condition.left_keys.empty())
    tree.refuse_unsupported(offset_of(on), "a join without an equality between its sides");
  return condition;
}

/// The columns that it names lose their bare names, which are added to `names`.
JoinCondition condition_using(const ParseTree& tree, const PgQuery__JoinExpr& join, int at,
                              Scope& left, Scope& right, std::vector<std::string>& names) {
  JoinCondition condition;
  for (const Node* name : nodes(join.using_clause, join.n_using_clause)) {
    if (find_name(names, text_of(*name)))
      tree.refuse(at, fmt::format("USING names \"{}\" twice", text_of(*name)));
    NamedColumn& first = left.columns[left.find(tree, at, "", text_of(*name))];
    NamedColumn& second = right.columns[right.find(tree, at, "", text_of(*name))];
    const auto type = common_type(first.value.type, second.value.type);
    if (!type)
      tree.refuse_types(at,
                        fmt::format("operator {} = {}, for USING ({})", name_of(first.value.type),
                                    name_of(second.value.type), first.name));
    condition.left_keys.push_back(converted(first.value, *type));
    condition.right_keys.push_back(converted(second.value, *type));
    first.needs_table = second.needs_table = true;
    names.push_back(first.name);
  }
  return condition;
}

/// Puts one column for each pair of USING's keys before all others.
void add_merged_columns(const Join& join, std::size_t left_width,
                        const std::vector<std::string>& names, Relation& joined) {
  std::vector<Expression> values;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type type = joined.plan.schema[join.left_keys[i]].type;
    const Expression left = Expression::of_column(join.left_keys[i], type);
    const Expression right = Expression::of_column(left_width + join.right_keys[i], type);
    if (join.kind == Join::Kind::full) {
      values.push_back(Expression::of(Expression::Kind::coalesce, type, left, right));
    } else {
      values.push_back(join.kind == Join::Kind::right ? right : left);
    }
  }
  const Channels positions = as_columns(joined.plan, values);
  auto& columns = joined.scope.columns;
  for (std::size_t i = names.size(); i-- > 0;) {
    columns.insert(columns.begin(),
                   {"", names[i], Expression::of_column(positions[i], values[i].type)});
    joined.plan.schema[positions[i]].name = names[i];
  }
}

}  // namespace

Relation bind_join(const ParseTree& tree, const PgQuery__JoinExpr& join, Relation left,
                   Relation right) {
  const int at = offset_of_table(*join.rarg);
  if (join.is_natural != 0)
    tree.refuse_unsupported(tree.offset_of_keyword("NATURAL"), "NATURAL JOIN");
  if (join.quals == nullptr && join.n_using_clause == 0)
    tree.refuse_unsupported(tree.offset_of_keyword("CROSS"), "CROSS JOIN");
  if (join.alias != nullptr || join.join_using_alias != nullptr)
    tree.refuse_unsupported(at, "an alias for a join");
  left.scope.refuse_shared_names(tree, at, right.scope);

  std::vector<std::string> merged;
  JoinCondition condition = join.quals != nullptr
                                ? condition_on(tree, *join.quals, left, right)
                                : condition_using(tree, join, at, left.scope, right.scope, merged);
  const std::size_t bound_width = left.plan.schema.size();
  Join step{kind_of(join.jointype), as_columns(left.plan, condition.left_keys),
            as_columns(right.plan, condition.right_keys)};
  const std::size_t width = left.plan.schema.size();
  if (!condition.rest.empty()) {
    step.residual = conjunction_of(std::move(condition.rest));
    step.residual->renumber_columns([&](std::size_t column) {
      return column < bound_width ? column : column - bound_width + width;
    });
  }

  Schema schema = left.plan.schema;
  schema.insert(schema.end(), right.plan.schema.begin(), right.plan.schema.end());
  Relation joined{on_top_of(std::move(left.plan), step, std::move(schema)),
                  left.scope.beside(right.scope, width)};
  joined.plan.inputs.push_back(std::move(right.plan));
  add_merged_columns(step, width, merged, joined);
  return joined;
}

}  // namespace revenant::model::sql
