// The select list, WHERE, GROUP BY, HAVING and DISTINCT.

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/binder/expression_binder.h"
#include "model/sql/binder/relation.h"

namespace revenant::model::sql {
namespace {

struct Output {
  std::string name;
  Expression expression;
  int offset = -1;
  const Node* untyped = nullptr;
};

/// The name that PostgreSQL gives an output that has no alias.
std::string implied_name(const Node& value, std::string fallback = "") {
  switch (value.node_case) {
    case PG_QUERY__NODE__NODE_FUNC_CALL:
      return text_of(*nodes(value.func_call->funcname, value.func_call->n_funcname).back());
    case PG_QUERY__NODE__NODE_COLUMN_REF:
      return text_of(*nodes(value.column_ref->fields, value.column_ref->n_fields).back());
    case PG_QUERY__NODE__NODE_COALESCE_EXPR: return "coalesce";
    case PG_QUERY__NODE__NODE_TYPE_CAST: {
      const PgQuery__TypeName& type = *value.type_cast->type_name;
      return implied_name(
          *value.type_cast->arg,
          fallback.empty() ? text_of(*nodes(type.names, type.n_names).back()) : fallback);
    }
    case PG_QUERY__NODE__NODE_CASE_EXPR:
      if (fallback.empty()) fallback = "case";
      return value.case_expr->defresult == nullptr
                 ? fallback
                 : implied_name(*value.case_expr->defresult, fallback);
    default: return fallback.empty() ? "?column?" : fallback;
  }
}

bool is_star(const Node& value) {
  return value.node_case == PG_QUERY__NODE__NODE_COLUMN_REF &&
         nodes(value.column_ref->fields, value.column_ref->n_fields).back()->node_case ==
             PG_QUERY__NODE__NODE_A_STAR;
}

class SelectBinder {
 public:
  SelectBinder(const ParseTree& tree, Relation from)
      : tree_(tree), from_(std::move(from)), binder_(tree, from_.scope) {}

  Query bind(const PgQuery__SelectStmt& select) {
    for (const Node* target : nodes(select.target_list, select.n_target_list))
      add_outputs(*target->res_target);
    if (outputs_.empty())
      tree_.refuse(tree_.offset_of_keyword("SELECT"), "a query needs at least one column");
    if (select.where_clause != nullptr && select.n_from_clause == 1)
      from_.plan =
          filtered(std::move(from_.plan), binder_.bind_predicate(*select.where_clause, "WHERE"));
    for (const Node* key : nodes(select.group_clause, select.n_group_clause)) {
      Expression bound = bind_key(*key);
      if (std::ranges::find(keys_, bound) == keys_.end()) keys_.push_back(std::move(bound));
    }
    if (!keys_.empty() || !binder_.calls().empty() || select.having_clause != nullptr)
      group(select.having_clause);

    Query query;
    Project project;
    Schema schema;
    for (Output& output : outputs_) {
      schema.push_back({output.name, output.expression.type});
      project.outputs.push_back(std::move(output.expression));
      query.offsets.push_back(output.offset);
      query.untyped.push_back(output.untyped);
    }
    query.plan = on_top_of(std::move(from_.plan), std::move(project), std::move(schema));
    if (select.n_distinct_clause > 0) query.plan = without_duplicates(std::move(query.plan));
    return query;
  }

 private:
  void add_outputs(const PgQuery__ResTarget& target) {
    const Node& value = *target.val;
    if (is_star(value)) {
      for (const NamedColumn& column : from_.scope.expand(tree_, *value.column_ref))
        outputs_.push_back({column.name, column.value, target.location});
    } else {
      outputs_.push_back({*target.name != '\0' ? target.name : implied_name(value),
                          binder_.bind_output(value), target.location,
                          is_untyped_literal(value) ? &value : nullptr});
    }
    if (outputs_.size() > kMostColumns)
      tree_.refuse(target.location, fmt::format("a query has at most {} columns", kMostColumns));
  }

  /// The output that a grouping key names by position or, if no input column has that name, by
  /// alias.
  [[nodiscard]] const Output* output_named_by(const Node& key) const {
    if (key.node_case == PG_QUERY__NODE__NODE_A_CONST) {
      const bool is_integer = key.a_const->val_case == PG_QUERY__A__CONST__VAL_IVAL;
      const int position = is_integer ? key.a_const->ival->ival : 0;
      if (position < 1 || std::cmp_greater(position, outputs_.size()))
        tree_.refuse(
            offset_of(key),
            fmt::format("a constant in GROUP BY must be a position from 1 to {}", outputs_.size()));
      return &outputs_[static_cast<std::size_t>(position - 1)];
    }
    if (key.node_case != PG_QUERY__NODE__NODE_COLUMN_REF || key.column_ref->n_fields != 1)
      return nullptr;
    const std::string name = text_of(*key.column_ref->fields[0]);
    if (from_.scope.has_bare_name(name)) return nullptr;
    const Output* found = nullptr;
    for (const Output& output : outputs_) {
      if (output.name != name) continue;
      if (found != nullptr && found->expression != output.expression)
        tree_.refuse(offset_of(key), fmt::format("the column name \"{}\" is ambiguous", name));
      found = &output;
    }
    return found;
  }

  Expression bind_key(const Node& key) {
    const Output* output = output_named_by(key);
    if (output == nullptr) return binder_.bind_scalar(key, "GROUP BY");
    output->expression.for_each_column([&](std::size_t column) {
      if (column >= ExpressionBinder::kFirstCall)
        tree_.refuse(offset_of(key), "an aggregate is not allowed in GROUP BY");
    });
    return output->expression;
  }

  void group(const Node* having_clause) {
    std::optional<Expression> having;
    if (having_clause != nullptr) {
      having = binder_.bind_having(*having_clause);
      read_from_groups(*having, offset_of(*having_clause));
    }
    for (Output& output : outputs_) read_from_groups(output.expression, output.offset);

    std::vector<Expression> inputs = keys_;
    for (const BoundCall& call : binder_.calls()) {
      if (call.argument) inputs.push_back(*call.argument);
    }
    const Channels columns = as_columns(from_.plan, inputs);
    auto argument = columns.begin() + std::ssize(keys_);
    Aggregate aggregate{{columns.begin(), argument}};
    Schema schema = fields_at(from_.plan.schema, aggregate.keys);
    for (const BoundCall& call : binder_.calls()) {
      const Field input = call.argument ? from_.plan.schema[*argument] : Field{"*", Type::bigint};
      aggregate.calls.push_back({call.function,
                                 call.argument ? std::optional(*argument++) : std::nullopt,
                                 input.type, call.distinct});
      schema.push_back(
          {fmt::format("{}({}{})",
                       AggregateCall::kNames.at(static_cast<std::size_t>(call.function)),
                       call.distinct ? "DISTINCT " : "", input.name),
           call.type});
    }
    from_.plan = on_top_of(std::move(from_.plan), std::move(aggregate), std::move(schema));
    if (having) from_.plan = filtered(std::move(from_.plan), std::move(*having));
  }

  /// Rewrites an expression over input rows into one over groups.
  void read_from_groups(Expression& expression, int offset) const {
    if (const auto key = std::ranges::find(keys_, expression); key != keys_.end()) {
      expression = Expression::of_column(static_cast<std::size_t>(key - keys_.begin()), key->type);
    } else if (!expression.is_column()) {
      for (Expression& operand : expression.operands) read_from_groups(operand, offset);
    } else if (expression.column >= ExpressionBinder::kFirstCall) {
      expression.column = keys_.size() + (expression.column - ExpressionBinder::kFirstCall);
    } else {
      tree_.refuse(offset, fmt::format("column \"{}\" must be in GROUP BY or inside an aggregate",
                                       from_.plan.schema[expression.column].name));
    }
  }

  const ParseTree& tree_;
  Relation from_;
  ExpressionBinder binder_;
  std::vector<Output> outputs_;
  std::vector<Expression> keys_;
};

}  // namespace

Expression Query::output_as(const ParseTree& tree, std::size_t position, Type type) const {
  if (untyped[position] != nullptr) return bind_literal(tree, *untyped[position]->a_const, type);
  return converted(Expression::of_column(position, plan.schema[position].type), type);
}

Query bind_select(const ParseTree& tree, const PgQuery__SelectStmt& select, Relation from) {
  return SelectBinder(tree, std::move(from)).bind(select);
}

}  // namespace revenant::model::sql
