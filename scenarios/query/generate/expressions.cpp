#include "scenarios/query/generate/expressions.h"

namespace revenant::scenarios {
namespace {

using model::Type;
using Forms = std::vector<std::string_view>;

/// In the order of `Type`.
constexpr std::string_view kTypeLetters = "ifsbdt";

const Forms& literals_of(Type type) {
  static const std::array<Forms, 6> literals{
      Forms{"0{{::int8}}", "1{{::int8}}", "3{{::int8}}", "(-2){{::int8}}", "40{{::int8}}",
            "CAST(NULL AS bigint)"},
      {"0.0{{::float8}}", "1.5{{::float8}}", "(-0.25){{::float8}}", "2e0{{::float8}}",
       "CAST('NaN' AS double precision)"},
      {"'a'{{::text}}", "''{{::text}}", "'Ab'{{::text}}", "'é'{{::text}}", "'it''s'{{::text}}",
       "CAST(NULL AS text)"},
      {"true", "false", "CAST(NULL AS boolean)", "CAST(' Ye' AS boolean)"},
      {"DATE '2024-02-29'", "DATE '1999-12-31'", "CAST('2024-03-01 10:00' AS date)"},
      {"TIMESTAMP '2024-02-29 00:00:00'", "TIMESTAMP '1999-12-31 23:59:59.5'"}};
  return literals.at(static_cast<std::size_t>(type));
}

const Forms& forms_of(Type type) {
  static const std::array<Forms, 6> forms{
      Forms{"($i + $i)", "($i - $i)", "($i * 3)", "($i / 4)", "($i / -2)", "($i % 3)", "($i % -5)",
            "(- $i)", "CAST($b AS integer){{::int8}}", "($d - $d){{::int8}}",
            "CAST(CAST($i AS text) AS bigint)", "CAST($i * 0.5{{::float8}} AS bigint)", "abs($i)",
            "length($s){{::int8}}", "round($i{{::numeric}}, -1){{::int8}}",
            "extract($w FROM $d){{::int8}}", "extract($h FROM $t){{::int8}}"},
      {"($f + $f)", "($f - $i)", "($i + $f)", "($f * -1.5{{::float8}})", "($f / 4)", "(- $f)",
       "CAST($i AS double precision)", "COALESCE($i, $f)", "CASE WHEN $b THEN $i ELSE $f END",
       "CAST(CAST($f AS text) AS float8)", "abs($f)", "round(CAST($f AS float8))",
       "round($f{{::numeric}}, 0){{::float8}}",
       "extract(second FROM date_trunc('second', $t)){{::float8}}"},
      {"CAST($i AS text)", "CAST($f{{ + 0}} AS text)", "CAST($b AS varchar)", "CAST($d AS text)",
       "CAST($t AS text)", "lower($s)", "upper($s)", "substr($s, ($i % 4){{::int}})",
       "substring($s FROM ($i % 4){{::int}} FOR 2)",
       "CAST(round($f{{::numeric}}, 1){{::float8 + 0}} AS text)"},
      {"($i = $i)",
       "($i < $f)",
       "($f >= $f)",
       "($f <> $f)",
       "($s < $s)",
       "($s = $s)",
       "($d <= $t)",
       "($t > $t)",
       "($b < $b)",
       "($i != $i)",
       "($b AND $b)",
       "($b OR $b)",
       "($b OR $b AND $b)",
       "(NOT $b)",
       "($i IS NULL)",
       "($s IS NOT NULL)",
       "($i IN (1, 2, 5))",
       "($i NOT IN ($i, 0))",
       "($i IN (0, NULL))",
       "($s NOT IN ('a', 'b', NULL))",
       "($f IN ($i, $f))",
       "($d IN ('2024-02-29', $d))",
       "($i BETWEEN $i AND 4)",
       "($f NOT BETWEEN -1 AND $f)",
       "($s BETWEEN 'A' AND $s)",
       "($d BETWEEN '2024-01-01' AND $t)",
       "($s LIKE 'a%')",
       "($s LIKE '_')",
       "($s NOT LIKE '%b%_')",
       "($s LIKE '%\\%%')",
       "($s LIKE 'a!_%' ESCAPE '!')",
       "($s LIKE $s)",
       "CAST(CAST($i % 7 AS integer) AS boolean)",
       "CAST(CAST($b AS text) AS boolean)"},
      {"($d + ($i % 400){{::int}})", "($d - 31)", "CAST($t AS date)",
       "CAST(CAST($d AS text) AS date)", "date($t)"},
      {"CAST($d AS timestamp)", "COALESCE($d, $t)", "CAST(CAST($t AS text) AS timestamp)",
       "date_trunc('$u', $t)", "date_trunc('$u', $d{{::timestamp}})"}};
  return forms.at(static_cast<std::size_t>(type));
}

/// Null unless `letter` stands for a field of a date or of a time, or for a unit.
const Forms* words_for(char letter) {
  static const Forms of_dates{"year", "quarter", "month", "week", "day", "dow", "isodow", "doy"};
  static const Forms of_times{"year", "week", "day", "hour", "minute", "doy"};
  static const Forms units{"year", "quarter", "month", "week", "day", "hour", "minute", "second"};
  if (letter == 'w') return &of_dates;
  if (letter == 'h') return &of_times;
  return letter == 'u' ? &units : nullptr;
}

/// Replaces each part from `open` to `close` by what is inside it, or by nothing.
std::string resolve(std::string sql, std::string_view open, std::string_view close, bool keeps) {
  for (std::size_t at = sql.find(open); at != std::string::npos; at = sql.find(open, at)) {
    const std::size_t inside = sql.find(close, at) - at - open.size();
    sql.replace(at, open.size() + inside + close.size(),
                keeps ? sql.substr(at + open.size(), inside) : "");
  }
  return sql;
}

}  // namespace

std::string sql_for(SqlReader reader, const std::string& sql) {
  return resolve(resolve(sql, "{{", "}}", reader == SqlReader::postgres), "<<", ">>",
                 reader == SqlReader::revenant);
}

std::string RandomExpressions::of(Type type, int depth) {
  static const Forms choices{"CASE WHEN $b THEN $= ELSE $= END",
                             "CASE WHEN $b THEN $= WHEN $b THEN NULL END",
                             "CASE $i WHEN 1 THEN $= WHEN $i THEN $= ELSE $= END",
                             "COALESCE($=, $=)", "COALESCE(NULL, $=, $=, $=)"};
  if (depth == 0 || dice_.percent(25)) return leaf(type);
  return fill(dice_.pick(dice_.percent(20) ? choices : forms_of(type)), type, depth - 1);
}

SqlColumn RandomExpressions::any() {
  if (dice_.percent(60)) return dice_.pick(columns_);
  const auto type = static_cast<Type>(dice_.below(kTypeLetters.size()));
  return {of(type, 2), type};
}

SqlColumn RandomExpressions::aggregate(bool may_round) {
  static const std::vector<std::pair<std::string_view, Type>> calls{
      {"avg($i{{::float8}})", Type::float8},
      {"avg($f)", Type::float8},
      {"avg(DISTINCT $f)", Type::float8},
      {"count(*)", Type::bigint},
      {"count($s)", Type::bigint},
      {"count(DISTINCT $i)", Type::bigint},
      {"count(DISTINCT $f)", Type::bigint},
      {"sum($i){{::int8}}", Type::bigint},
      {"(sum($i){{::int8}} + count($b))", Type::bigint},
      {"sum(DISTINCT $i){{::int8}}", Type::bigint},
      {"sum($f)", Type::float8},
      {"min($i)", Type::bigint},
      {"max($f)", Type::float8},
      {"min($f)", Type::float8},
      {"min($s)", Type::text},
      {"max($s)", Type::text},
      {"max($d)", Type::date},
      {"min($t)", Type::timestamp}};
  const auto [form, type] = calls[dice_.between(may_round ? 0 : 3, calls.size() - 1)];
  return {fill(form, type, 1), type};
}

std::string RandomExpressions::fallible() {
  static const std::array<Forms, 3> forms{
      Forms{"100 / @", "7 % @", "@ * 4611686018427387904", "CASE WHEN @ <> 0 THEN 100 / @ END",
            "COALESCE(@, 1 / @)", "CAST(@ * 1000000000 AS integer){{::int8}}",
            "-9223372036854775807 - @", "substr('abc', 1, (@ % 3){{::int}})"},
      {"1 / @", "CAST(@ AS bigint)", "@ * 1e308{{::float8}}",
       "@ * 1e-300{{::float8}} * 1e-300{{::float8}}"},
      {"CAST(@ AS bigint)", "CAST(@ AS boolean)", "CAST(@ AS float8)"}};
  const SqlColumn column = dice_.pick(columns_);
  if (!column.is_stored || column.type > Type::text) return "";
  std::string sql;
  for (const char letter : dice_.pick(forms.at(static_cast<std::size_t>(column.type))))
    sql += letter == '@' ? column.sql : std::string(1, letter);
  return sql;
}

std::string RandomExpressions::leaf(Type type) {
  SqlColumns fitting = columns_;
  std::erase_if(fitting, [&](const SqlColumn& column) { return column.type != type; });
  if (fitting.empty() || dice_.percent(20)) return std::string(dice_.pick(literals_of(type)));
  return dice_.pick(fitting).sql;
}

std::string RandomExpressions::fill(std::string_view form, Type type, int depth) {
  std::string sql;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] != '$') {
      sql += form[i];
      continue;
    }
    const char letter = form[++i];
    if (const Forms* words = words_for(letter)) {
      sql += dice_.pick(*words);
      continue;
    }
    sql += of(letter == '=' ? type : static_cast<Type>(kTypeLetters.find(letter)), depth);
  }
  return sql;
}

}  // namespace revenant::scenarios
