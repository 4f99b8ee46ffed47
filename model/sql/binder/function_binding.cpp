// The part of `ExpressionBinder` that resolves calls.

#include <fmt/format.h>

#include "model/sql/binder/coercion.h"
#include "model/sql/binder/expression_binder.h"

namespace revenant::model::sql {
namespace {

constexpr std::int64_t kMostPlaces = 30;

/// The least and the most, in the order of `kScalarFunctionNames`.
constexpr auto kArgumentCounts = std::to_array<std::pair<std::size_t, std::size_t>>(
    {{2, 2}, {2, 2}, {2, 3}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 2}});

std::string usual_name(const std::string& name) {
  if (name == "substring") return "substr";
  return name == "char_length" || name == "character_length" ? "length" : name;
}

void refuse_signature_if(bool is_wrong, const ParseTree& tree, int at, const Expression& call) {
  if (!is_wrong) return;
  std::vector<std::string_view> types;
  types.reserve(call.operands.size());
  for (const Expression& operand : call.operands) types.push_back(name_of(operand.type));
  const auto position =
      static_cast<std::size_t>(call.kind) - static_cast<std::size_t>(Expression::Kind::date_trunc);
  tree.refuse_types(at, fmt::format("function {}({})", kScalarFunctionNames.at(position),
                                    fmt::join(types, ", ")));
}

}  // namespace

Expression ExpressionBinder::bind_call(const PgQuery__FuncCall& call) {
  std::vector<std::string> names(AggregateCall::kNames.begin(), AggregateCall::kNames.end());
  names.insert(names.end(), kScalarFunctionNames.begin(), kScalarFunctionNames.end());
  names.emplace_back("date");
  const int at = call.location;
  const std::string name = text_of(*nodes(call.funcname, call.n_funcname).back());
  if (call.n_funcname > 1 && text_of(*call.funcname[0]) != "pg_catalog")
    tree_.refuse_unsupported(at, "a schema name");
  if (call.over != nullptr) tree_.refuse_unsupported(at, "a window function");
  const auto position = find_name(names, usual_name(name));
  if (name == "date_part")
    tree_.refuse(at, "date_part is not supported; write extract(field FROM x)");
  if (!position) tree_.refuse_name(at, "or unsupported function", name, names);
  if (*position < AggregateCall::kNames.size())
    return bind_aggregate(call, static_cast<AggregateCall::Function>(*position));
  if (call.agg_filter != nullptr || call.n_agg_order > 0 || call.func_variadic != 0 ||
      call.agg_distinct != 0)
    tree_.refuse(at, name + " is no aggregate, and takes only plain arguments");

  const std::size_t index = *position - AggregateCall::kNames.size();
  const bool is_date = index == kScalarFunctionNames.size();
  const auto [least, most] =
      is_date ? std::pair<std::size_t, std::size_t>(1, 1) : kArgumentCounts.at(index);
  if (call.n_args < least || call.n_args > most)
    tree_.refuse(at,
                 fmt::format("{} takes {}{} argument{}", name, least,
                             most > least ? fmt::format(" or {}", most) : "", most > 1 ? "s" : ""));
  const auto given = nodes(call.args, call.n_args);
  if (!is_date) {
    const auto kind = static_cast<Expression::Kind>(
        static_cast<std::size_t>(Expression::Kind::date_trunc) + index);
    return bind_function(kind, {given.begin(), given.end()}, at);
  }
  Expression value = bind_as(*given.front(), Type::date);
  if (!is_castable(value.type, Type::date))
    tree_.refuse_types(at, fmt::format("function date({})", name_of(value.type)));
  return converted(std::move(value), Type::date);
}

Expression ExpressionBinder::bind_function(Expression::Kind kind, const Nodes& arguments, int at) {
  if (kind == Expression::Kind::round) return bind_round(arguments, at);
  if (kind <= Expression::Kind::extract) return bind_time_function(kind, arguments, at);
  if (kind == Expression::Kind::abs) {
    Expression call = Expression::of(kind, Type::bigint, bind_as(*arguments.front(), Type::float8));
    call.type = call.operands.front().type;
    refuse_signature_if(!is_numeric(call.type), tree_, at, call);
    return call;
  }
  Expression call{kind, kind == Expression::Kind::length ? Type::bigint : Type::text};
  bool is_wrong = false;
  for (const Node* argument : arguments) {
    const Type wanted = call.operands.empty() ? Type::text : Type::bigint;
    // PostgreSQL takes a quoted second argument for a pattern.
    const bool is_quoted = is_untyped_literal(*argument) && argument->a_const->isnull == 0;
    call.operands.push_back(bind_as(*argument, is_quoted ? Type::text : wanted));
    is_wrong = is_wrong || call.operands.back().type != wanted;
  }
  refuse_signature_if(is_wrong, tree_, at, call);
  return call;
}

Expression ExpressionBinder::bind_time_function(Expression::Kind kind, const Nodes& arguments,
                                                int at) {
  const bool truncates = kind == Expression::Kind::date_trunc;
  const Expression unit = bind(*arguments.front());
  const auto* given = std::get_if<std::string>(&unit.constant);
  if (unit.kind != Expression::Kind::constant || given == nullptr)
    tree_.refuse(at, "the unit must be a quoted word, such as 'day'");
  std::vector<std::string> units(kTimeFieldNames.begin(), kTimeFieldNames.end());
  if (truncates) units.resize(static_cast<std::size_t>(TimeField::second) + 1);
  const auto position = find_name(units, *given);
  if (!position)
    tree_.refuse_name(offset_of(*arguments.front()), "or unsupported unit", *given, units);

  Expression call =
      Expression::of(kind, Type::timestamp, bind_as(*arguments.back(), Type::timestamp));
  call.constant = static_cast<std::int64_t>(*position);
  Expression& time = call.operands.front();
  refuse_signature_if(!common_type(time.type, Type::timestamp), tree_, at, call);
  const TimeField field = call.time_field();
  if (!truncates && time.type == Type::date && field >= TimeField::hour &&
      field <= TimeField::second)
    tree_.refuse(at, fmt::format("a date has no {}; cast it to timestamp", units[*position]));
  if (!truncates)
    call.type =
        field == TimeField::second || field == TimeField::epoch ? Type::float8 : Type::bigint;
  time = converted(std::move(time), Type::timestamp);
  return call;
}

// Those that no double has entered are decimals to PostgreSQL: literals, averages and so on.
bool ExpressionBinder::is_decimal(const Expression& number) const {
  if (number.type != Type::float8) return true;
  if (number.kind != Expression::Kind::column)
    return std::ranges::all_of(number.operands,
                               [&](const Expression& each) { return is_decimal(each); });
  if (number.column < kFirstCall) return false;
  const auto& argument = calls_.at(number.column - kFirstCall).argument;
  return argument && is_decimal(*argument);
}

Expression ExpressionBinder::bind_round(const Nodes& arguments, int at) {
  const int casts_before = casts_to_double_;
  Expression call = Expression::of(Expression::Kind::round, Type::bigint,
                                   bind_as(*arguments.front(), Type::float8));
  call.type = call.operands.front().type;
  refuse_signature_if(!is_numeric(call.type), tree_, at, call);
  if (arguments.size() == 1) {
    if (call.type == Type::float8 && casts_to_double_ == casts_before && is_decimal(call))
      call.constant = std::int64_t{0};
    return call;
  }
  const Expression places = bind(*arguments.back());
  const auto* number = std::get_if<std::int64_t>(&places.constant);
  if (places.kind != Expression::Kind::constant || places.type != Type::bigint ||
      number == nullptr || *number < -kMostPlaces || *number > kMostPlaces)
    tree_.refuse(offset_of(*arguments.back()),
                 fmt::format("round needs its places as a whole number from {} to {}", -kMostPlaces,
                             kMostPlaces));
  call.constant = *number;
  return call;
}

}  // namespace revenant::model::sql
