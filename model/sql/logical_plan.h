#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/sql/expression.h"
#include "model/table/layout.h"
#include "model/table/overwrite.h"

namespace revenant::model {

struct Scan {
  std::string table;
  Channels columns;  ///< Positions in the table, ascending. The hidden columns come last.
};

/// Reads one of the statement's `ctes`.
struct CteScan {
  std::size_t cte = 0;
  Channels columns;
};

struct Filter {
  Expression predicate;
};

struct Project {
  std::vector<Expression> outputs;
};

struct AggregateCall {
  enum class Function : std::uint8_t { count, sum, min, max, avg };
  static constexpr auto kNames =
      std::to_array<std::string_view>({"count", "sum", "min", "max", "avg"});

  Function function = Function::count;
  std::optional<std::size_t> argument{};  ///< None for `count(*)`.
  Type argument_type = Type::bigint;
  bool distinct = false;

  /// Of the partial results that one stage gives the next.
  [[nodiscard]] Type state_type() const {
    if (function == Function::count) return Type::bigint;
    return function == Function::min || function == Function::max ? argument_type : Type::text;
  }
};

/// Yields the keys, then the calls. Without keys there is exactly one group, even of no rows.
struct Aggregate {
  Channels keys;
  std::vector<AggregateCall> calls{};
};

/// Yields the left input's columns, then the right's. Two rows match if their keys are equal and
/// not NULL, and `residual` is true of the pair. It is evaluated for every pair with equal keys.
struct Join {
  enum class Kind : std::uint8_t { inner, left, right, full };

  Kind kind = Kind::inner;
  Channels left_keys{};
  Channels right_keys{};
  std::optional<Expression> residual{};

  /// Whether rows of that side that match nothing come out, with NULLs for the other side.
  [[nodiscard]] bool keeps_left() const { return kind == Kind::left || kind == Kind::full; }
  [[nodiscard]] bool keeps_right() const { return kind == Kind::right || kind == Kind::full; }
};

/// The rows of all its inputs, which have equal types.
struct UnionAll {};

/// Every input is evaluated whole, even if another is empty. So whether a query fails does not
/// depend on how it is run.
struct PlanNode {
  using Step = std::variant<Scan, CteScan, Filter, Project, Aggregate, Join, UnionAll>;

  Step step;
  Schema schema;
  std::vector<PlanNode> inputs{};
};

/// A query that WITH has named, and that is materialized.
struct Cte {
  std::string name;
  PlanNode query;
};

/// A query whose result is written to a table.
struct Statement {
  TableInfo target;
  bool creates_target = true;
  PlanNode query;
  std::vector<Cte> ctes{};  ///< Each reads only those before it.
  std::optional<Overwrite> overwrite{};
};

/// `step` over the one input `input`.
[[nodiscard]] PlanNode on_top_of(PlanNode input, PlanNode::Step step, Schema schema);

[[nodiscard]] PlanNode filtered(PlanNode input, Expression predicate);

[[nodiscard]] PlanNode without_duplicates(PlanNode input);

/// An output that is a column keeps its name, and another is named by its SQL.
[[nodiscard]] PlanNode projected(PlanNode input, std::vector<Expression> outputs);

/// The position of each of `expressions` in `plan`, which gains a column for each that needs one.
[[nodiscard]] Channels as_columns(PlanNode& plan, const std::vector<Expression>& expressions);

/// The scans of tables that evaluating `statement` involves.
[[nodiscard]] std::vector<const Scan*> scans_of(const Statement& statement);

}  // namespace revenant::model
