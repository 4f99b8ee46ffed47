#include "model/sql/binder/table_options.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "model/data/value_text.h"

namespace revenant::model::sql {
namespace {

/// A quoted list with commas, or the names of an ARRAY, which the dialect writes as `x('a', 'b')`.
std::vector<std::string> names_in(const ParseTree& tree, const PgQuery__DefElem& option) {
  const Node* value = option.arg;
  std::vector<std::string> names;
  if (value != nullptr && value->node_case == PG_QUERY__NODE__NODE_STRING) {
    for (std::string_view rest = value->string->sval; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(','));
      names.emplace_back(trimmed(name));
      rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    }
    return names;
  }
  const bool is_name = value != nullptr && value->node_case == PG_QUERY__NODE__NODE_TYPE_NAME;
  if (is_name && value->type_name->n_typmods == 0)
    return {text_of(*nodes(value->type_name->names, value->type_name->n_names).back())};
  for (const Node* item : is_name ? nodes(value->type_name->typmods, value->type_name->n_typmods)
                                  : nodes(nullptr, 0)) {
    if (item->node_case == PG_QUERY__NODE__NODE_A_CONST &&
        item->a_const->val_case == PG_QUERY__A__CONST__VAL_SVAL)
      names.emplace_back(item->a_const->sval->sval);
  }
  if (!is_name || names.size() != value->type_name->n_typmods)
    tree.refuse(option.location,
                fmt::format("{} needs column names, as in ARRAY['a', 'b']", option.defname));
  return names;
}

Channels columns_in(const ParseTree& tree, const PgQuery__DefElem& option, const Schema& schema) {
  const std::vector<std::string> known = names_of(schema);
  Channels columns;
  for (const std::string& name : names_in(tree, option)) {
    const auto position = find_name(known, name);
    if (!position && lower_case(name).ends_with(" desc"))
      tree.refuse_unsupported(option.location, "DESC in a table's order");
    if (!position) tree.refuse_name(option.location, "column", name, known);
    columns.push_back(*position);
  }
  return columns;
}

std::uint32_t bucket_count_in(const ParseTree& tree, const PgQuery__DefElem& option) {
  const bool is_integer =
      option.arg != nullptr && option.arg->node_case == PG_QUERY__NODE__NODE_INTEGER;
  if (!is_integer || option.arg->integer->ival < 1 || option.arg->integer->ival > kMostBuckets)
    tree.refuse(option.location,
                fmt::format("{} needs a number from 1 to {}", option.defname, kMostBuckets));
  return static_cast<std::uint32_t>(option.arg->integer->ival);
}

}  // namespace

Layout bind_layout(const ParseTree& tree, std::span<Node* const> options, const Schema& schema) {
  Layout layout;
  std::set<std::string> given;
  for (const Node* node : options) {
    const PgQuery__DefElem& option = *node->def_elem;
    // A scenario's tables call it "buckets".
    const std::string name =
        option.defname == std::string_view("buckets") ? "bucket_count" : option.defname;
    if (!given.insert(name).second) tree.refuse(option.location, name + " is given twice");
    if (name == "bucket_count") {
      layout.buckets = bucket_count_in(tree, option);
    } else if (name == "bucketed_by") {
      layout.bucketed_by = columns_in(tree, option, schema);
    } else if (name == "sorted_by") {
      layout.sorted_by = columns_in(tree, option, schema);
    } else if (name == "partitioned_by") {
      layout.partitioned_by = columns_in(tree, option, schema);
    } else {
      tree.refuse_name(option.location, "table option", name,
                       {"bucketed_by", "bucket_count", "sorted_by", "partitioned_by"});
    }
  }
  if (layout.bucketed_by.empty() == given.contains("bucket_count"))
    tree.refuse(options.front()->def_elem->location,
                "bucketed_by and bucket_count need each other");
  return layout;
}

}  // namespace revenant::model::sql
