#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/sql/expression.h"

namespace revenant::model {

struct Scan {
  std::string table;
  std::vector<std::size_t> columns;  ///< Positions in the table, each at most once.
};

struct Filter {
  Expression predicate;
};

struct Project {
  std::vector<Expression> outputs;
};

struct AggregateCall {
  enum class Function : std::uint8_t { count, sum, min, max, avg };

  Function function = Function::count;
  Expression argument;  ///< For `count(*)`, a constant.
  Type type = Type::bigint;

  friend bool operator==(const AggregateCall&, const AggregateCall&) = default;
};

/// Yields the keys, then the calls. Without keys there is exactly one group, even of no rows.
struct Aggregate {
  std::vector<Expression> keys;
  std::vector<AggregateCall> calls;
};

struct PlanNode {
  std::variant<Scan, Filter, Project, Aggregate> step;
  std::vector<PlanNode> inputs{};
};

/// A query whose result becomes a new table.
struct Statement {
  std::string target;
  Schema schema;
  PlanNode query;
};

}  // namespace revenant::model
