#include "model/sql/select_binder.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "model/sql/expression_binder.h"

namespace revenant::model::sql {
namespace {

struct Output {
  std::string name;
  Expression expression;
  int offset = -1;
};

void refuse_unsupported_clauses(const ParseTree& tree, const PgQuery__SelectStmt& select) {
  const auto clauses = std::to_array<std::pair<bool, std::string_view>>({
      {select.op == PG_QUERY__SET_OPERATION__SETOP_UNION, "UNION"},
      {select.op == PG_QUERY__SET_OPERATION__SETOP_INTERSECT, "INTERSECT"},
      {select.op == PG_QUERY__SET_OPERATION__SETOP_EXCEPT, "EXCEPT"},
      {select.with_clause != nullptr, "WITH"},
      {select.n_values_lists > 0, "VALUES"},
      {select.n_distinct_clause > 0 || select.group_distinct != 0, "DISTINCT"},
      {select.into_clause != nullptr, "INTO"},
      {select.having_clause != nullptr, "HAVING"},
      {select.n_window_clause > 0, "WINDOW"},
      {select.n_sort_clause > 0, "ORDER BY"},
      {select.limit_count != nullptr, "LIMIT"},
      {select.limit_offset != nullptr, "OFFSET"},
      {select.n_locking_clause > 0, "FOR UPDATE"},
  });
  for (const auto& [used, name] : clauses) {
    if (used) tree.refuse_unsupported(tree.offset_of_keyword(name.substr(0, name.find(' '))), name);
  }
}

const PgQuery__RangeVar& only_table(const ParseTree& tree, const PgQuery__SelectStmt& select) {
  if (select.n_from_clause == 0)
    tree.refuse_unsupported(tree.offset_of_keyword("SELECT"), "SELECT without FROM");
  const Node& from = *nodes(select.from_clause, select.n_from_clause).back();
  if (from.node_case != PG_QUERY__NODE__NODE_RANGE_VAR) {
    const bool is_join = from.node_case == PG_QUERY__NODE__NODE_JOIN_EXPR;
    tree.refuse_unsupported(tree.offset_of_keyword(is_join ? "JOIN" : "FROM"), feature_name(from));
  }
  const PgQuery__RangeVar& table = *from.range_var;
  if (select.n_from_clause > 1) tree.refuse_unsupported(table.location, "a second table");
  if (table.alias != nullptr && table.alias->n_colnames > 0)
    tree.refuse_unsupported(table.location, "renaming columns in FROM");
  return table;
}

PlanNode on_top_of(PlanNode input, decltype(PlanNode::step) step) {
  PlanNode node{std::move(step)};
  node.inputs.push_back(std::move(input));
  return node;
}

bool calls_aggregate(const Expression& expression) {
  return expression.column >= ExpressionBinder::kFirstCall ||
         std::any_of(expression.operands.begin(), expression.operands.end(), calls_aggregate);
}

class SelectBinder {
 public:
  SelectBinder(const ParseTree& tree, std::string alias, const Schema& table)
      : tree_(tree), table_(table), binder_(tree, std::move(alias), table) {}

  Statement bind(const PgQuery__SelectStmt& select, const std::string& table_name) {
    for (const Node* target : nodes(select.target_list, select.n_target_list))
      add_outputs(*target->res_target);
    if (outputs_.empty() || outputs_.size() > kMostColumns) {
      tree_.refuse(tree_.offset_of_keyword("SELECT"),
                   fmt::format("a table has from 1 to {} columns", kMostColumns));
    }
    std::optional<Filter> filter;
    if (select.where_clause != nullptr)
      filter = Filter{binder_.bind_predicate(*select.where_clause, "WHERE")};
    for (const Node* key : nodes(select.group_clause, select.n_group_clause))
      keys_.push_back(bind_key(*key));

    PlanNode plan{Scan{table_name, binder_.scanned()}};
    if (filter) plan = on_top_of(std::move(plan), std::move(*filter));
    if (!keys_.empty() || !binder_.calls().empty()) {
      for (Output& output : outputs_) read_from_groups(output.expression, output.offset);
      plan = on_top_of(std::move(plan), Aggregate{keys_, binder_.calls()});
    }
    Project project;
    Schema schema;
    for (Output& output : outputs_) {
      schema.push_back({output.name, output.expression.type});
      project.outputs.push_back(std::move(output.expression));
    }
    return {"", std::move(schema), on_top_of(std::move(plan), std::move(project))};
  }

 private:
  void add_outputs(const PgQuery__ResTarget& target) {
    const Node& value = *target.val;
    std::string name = "?column?";
    if (value.node_case == PG_QUERY__NODE__NODE_FUNC_CALL) {
      name = text_of(*nodes(value.func_call->funcname, value.func_call->n_funcname).back());
    } else if (value.node_case == PG_QUERY__NODE__NODE_COLUMN_REF) {
      const Node& last = *nodes(value.column_ref->fields, value.column_ref->n_fields).back();
      if (last.node_case == PG_QUERY__NODE__NODE_A_STAR) {
        binder_.check_qualifier(*value.column_ref);
        for (std::size_t i = 0; i < table_.size(); ++i)
          add({table_[i].name, binder_.scan_column(i), target.location});
        return;
      }
      name = text_of(last);
    }
    add({*target.name != '\0' ? target.name : name, binder_.bind_output(value), target.location});
  }

  void add(Output output) {
    if (find_output(output.name) != nullptr) {
      tree_.refuse(
          output.offset,
          fmt::format("two output columns are named \"{}\"; rename one with AS", output.name));
    }
    outputs_.push_back(std::move(output));
  }

  [[nodiscard]] const Output* find_output(std::string_view name) const {
    const auto found = std::find_if(outputs_.begin(), outputs_.end(),
                                    [&](const Output& output) { return output.name == name; });
    return found == outputs_.end() ? nullptr : &*found;
  }

  /// The output that a grouping key names by position or, if no input column has that name, by
  /// alias.
  [[nodiscard]] const Output* output_named_by(const Node& key) const {
    if (key.node_case == PG_QUERY__NODE__NODE_A_CONST) {
      const bool is_integer = key.a_const->val_case == PG_QUERY__A__CONST__VAL_IVAL;
      const int position = is_integer ? key.a_const->ival->ival : 0;
      if (position < 1 || std::cmp_greater(position, outputs_.size())) {
        tree_.refuse(
            offset_of(key),
            fmt::format("a constant in GROUP BY must be a position from 1 to {}", outputs_.size()));
      }
      return &outputs_[static_cast<std::size_t>(position - 1)];
    }
    if (key.node_case != PG_QUERY__NODE__NODE_COLUMN_REF || key.column_ref->n_fields != 1)
      return nullptr;
    const std::string name = text_of(*key.column_ref->fields[0]);
    return find_name(names_of(table_), name) ? nullptr : find_output(name);
  }

  Expression bind_key(const Node& key) {
    const Output* output = output_named_by(key);
    if (output == nullptr) return binder_.bind_scalar(key, "GROUP BY");
    if (calls_aggregate(output->expression))
      tree_.refuse(offset_of(key), "an aggregate is not allowed in GROUP BY");
    return output->expression;
  }

  /// Rewrites an expression over scanned rows into one over groups.
  void read_from_groups(Expression& expression, int offset) const {
    if (const auto key = std::find(keys_.begin(), keys_.end(), expression); key != keys_.end()) {
      expression = Expression::of_column(static_cast<std::size_t>(key - keys_.begin()), key->type);
    } else if (expression.kind != Expression::Kind::column) {
      for (Expression& operand : expression.operands) read_from_groups(operand, offset);
    } else if (expression.column >= ExpressionBinder::kFirstCall) {
      expression.column = keys_.size() + (expression.column - ExpressionBinder::kFirstCall);
    } else {
      tree_.refuse(offset, fmt::format("column \"{}\" must be in GROUP BY or inside an aggregate",
                                       table_[binder_.scanned()[expression.column]].name));
    }
  }

  const ParseTree& tree_;
  const Schema& table_;
  ExpressionBinder binder_;
  std::vector<Output> outputs_;
  std::vector<Expression> keys_;
};

}  // namespace

Statement bind_select(const ParseTree& tree, const PgQuery__SelectStmt& select,
                      const Schemas& tables) {
  refuse_unsupported_clauses(tree, select);
  const PgQuery__RangeVar& from = only_table(tree, select);
  std::vector<std::string> names;
  for (const auto& table : tables) names.push_back(table.first);
  const auto position = find_name(names, table_name(tree, from));
  if (!position) tree.refuse_name(from.location, "table", from.relname, names);
  const std::string& name = names[*position];
  return SelectBinder(tree, from.alias == nullptr ? name : from.alias->aliasname, tables.at(name))
      .bind(select, name);
}

std::string table_name(const ParseTree& tree, const PgQuery__RangeVar& table) {
  if (*table.schemaname != '\0') tree.refuse_unsupported(table.location, "a schema name");
  return table.relname;
}

}  // namespace revenant::model::sql
