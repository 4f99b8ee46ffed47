#include <algorithm>

#include "model/data/value_text.h"
#include "scenarios/query/generate/generators.h"

namespace revenant::scenarios {
namespace {

struct ColumnKind {
  model::Field field;
  std::size_t percent_of_tables;
  std::vector<std::string_view> values;
};

const std::vector<ColumnKind>& column_kinds() {
  using model::Type;
  static const std::vector<ColumnKind> kinds{
      {{"k", Type::bigint}, 100, {"0", "1", "2", "3", "4", "5", "6", "-1"}},
      {{"s", Type::text},
       85,
       {"a", "b", "ab", "Ab", "", "é", "a_b", "50%", "1", " 0 ", "NULL", "x/y"}},
      {{"n", Type::bigint}, 80, {"0", "1", "2", "7", "-3", "40", "-100", "999"}},
      {{"x", Type::float8},
       80,
       {"0", "-0", "1", "2", "0.5", "2.5", "-1.25", "1024", "1", "3", "NaN", "Infinity"}},
      {{"b", Type::boolean}, 80, {"true", "false"}},
      {{"d", Type::date}, 80, {"2024-02-29", "2024-03-01", "1999-12-31", "1969-07-20"}},
      {{"t", Type::timestamp},
       80,
       {"2024-02-29 00:00:00", "2024-02-29 12:30:00.25", "1969-07-20 20:17:40"}},
      {{"größe = 5%", Type::text},
       40,
       {"a=b", "a b", "a%20b", "100%", "Ærø", "東京", "_x", ".", ".."}}};
  return kinds;
}

model::Column random_column(faults::Dice& dice, const ColumnKind& kind, std::size_t rows) {
  const std::size_t nulls = dice.pick(std::array<std::size_t, 8>{0, 0, 0, 12, 12, 12, 12, 60});
  const std::size_t skew = dice.pick(std::array<std::size_t, 5>{0, 0, 0, 70, 100});
  // The same in every table, so that skewed keys meet in joins.
  const std::string_view favourite = kind.values[1];
  model::Column column(kind.field.type);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view text = dice.percent(skew) ? favourite : dice.pick(kind.values);
    column.add(dice.percent(nulls) ? model::Value{} : parse_value(kind.field.type, text).value());
  }
  return column;
}

}  // namespace

NamedTables random_tables(faults::Dice& dice, Focus focus) {
  const bool is_tiny = focus <= Focus::layout;
  const std::size_t most_rows =
      std::array<std::size_t, 7>{6, 3, 10, 10, 20, 30, 200}.at(sim::raw(focus));
  constexpr std::array kOddNames{"t 1", "t=1", "50% off", "straße", "_t", "t%201", "注文"};
  NamedTables tables;
  for (std::size_t count = is_tiny && focus >= Focus::cache ? 2 : dice.between(1, is_tiny ? 2 : 3);
       count > 0; --count) {
    model::Table table;
    table.data.rows = dice.percent(4) ? 0 : dice.between(is_tiny ? 2 : 1, most_rows);
    for (const ColumnKind& kind : column_kinds()) {
      if (kind.field.name != "k" && !dice.percent(kind.percent_of_tables / (is_tiny ? 4 : 1)))
        continue;
      const auto place = static_cast<std::ptrdiff_t>(dice.below(table.schema.size() + 1));
      table.schema.insert(table.schema.begin() + place, kind.field);
      table.data.columns.insert(table.data.columns.begin() + place,
                                random_column(dice, kind, table.data.rows));
    }
    tables[dice.percent(30) ? dice.pick(kOddNames) : "t" + std::to_string(count)] =
        std::move(table);
  }
  return tables;
}

std::string sql_name(const std::string& name) {
  const bool is_plain = std::ranges::all_of(name, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
  });
  return is_plain ? name : '"' + name + '"';
}

}  // namespace revenant::scenarios
