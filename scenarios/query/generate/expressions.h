#pragma once

#include <string>
#include <vector>

#include "faults/search/dice.h"
#include "model/data/schema.h"

/// Random SQL is written once for two readers: what stands in `{{…}}` only PostgreSQL gets, such as
/// the casts that our types imply, and what stands in `<<…>>` only we get.
namespace revenant::scenarios {

enum class SqlReader : std::uint8_t { revenant, postgres };
[[nodiscard]] std::string sql_for(SqlReader reader, const std::string& sql);

struct SqlColumn {
  std::string sql;
  model::Type type{};
  bool is_stored = false;  ///< It comes from a table unchanged, so no planner can fold it.
};

using SqlColumns = std::vector<SqlColumn>;

/// Expressions over some columns. Their doubles are multiples of a power of two, so that sums are
/// exact in any order.
class RandomExpressions {
 public:
  RandomExpressions(faults::Dice& dice, SqlColumns columns)
      : dice_(dice), columns_(std::move(columns)) {}

  /// One that cannot fail.
  [[nodiscard]] std::string of(model::Type type, int depth);
  /// A column, or a computed value of any type.
  [[nodiscard]] SqlColumn any();
  /// A call whose result is exact, unless `may_round`.
  [[nodiscard]] SqlColumn aggregate(bool may_round);
  /// One that fails, always in the same way, for some values of a stored column. So in the
  /// outermost select list its outcome does not depend on the order of evaluation. Empty if there
  /// is no such column.
  [[nodiscard]] std::string fallible();

 private:
  [[nodiscard]] std::string leaf(model::Type type);
  /// Replaces `$i`, `$f`, `$s`, `$b`, `$d` and `$t` by expressions, `$=` by one of `type`, and
  /// `$w`, `$h` and `$u` by words.
  [[nodiscard]] std::string fill(std::string_view form, model::Type type, int depth);

  faults::Dice& dice_;
  SqlColumns columns_;
};

}  // namespace revenant::scenarios
