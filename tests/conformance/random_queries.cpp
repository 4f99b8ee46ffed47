#include "tests/conformance/random_queries.h"

#include <fmt/format.h>

#include "model/data/value_text.h"

namespace revenant::testing {
namespace {

using model::Type;

/// A query, or an item of FROM.
struct SqlRelation {
  std::string sql;
  SqlColumns columns;
};

class QueryWriter {
 public:
  QueryWriter(sim::Random& random, const NamedTables& tables) : random_(random) {
    for (const auto& [name, table] : tables) {
      SqlRelation& relation = named_.emplace_back(SqlRelation{name, {}});
      for (const auto& [column, type] : table.schema)
        relation.columns.push_back({column, type, true});
    }
  }

  std::vector<std::string> statements() {
    std::vector<std::string> all;
    if (random_.percent(20)) all = create_and_fill();
    std::string with;
    for (int i = 0; i < 2 && random_.percent(30); ++i) {
      const SqlRelation body = query(1, false);
      const auto* manner = random_.pick(std::array{"", "MATERIALIZED ", "NOT MATERIALIZED "});
      with += fmt::format("{} w{} AS {}({}) ", i == 0 ? "WITH" : ",", i, manner, body.sql);
      named_.insert(named_.end(), 2, {fmt::format("w{}", i), body.columns});
    }
    all.push_back(with + query(2, true).sql);
    return all;
  }

 private:
  std::vector<std::string> create_and_fill() {
    const SqlRelation made = query(1, false);
    std::vector<std::string> options{
        fmt::format("sorted_by = ARRAY['{}']", random_.pick(made.columns).sql)};
    if (random_.percent(70))
      options.push_back(fmt::format("bucketed_by = ARRAY['{}'], bucket_count = 4",
                                    random_.pick(made.columns).sql));
    if (random_.percent(30))
      options.push_back(
          fmt::format("partitioned_by = ARRAY['{}']", random_.pick(made.columns).sql));
    std::vector<std::string> all{
        fmt::format("CREATE TABLE made <<WITH ({}) >>AS {}", fmt::join(options, ", "), made.sql)};
    named_.insert(named_.end(), 4, {"made", made.columns});
    if (random_.percent(60)) all.push_back("INSERT INTO made " + select_like(made.columns));
    return all;
  }

  SqlRelation query(int depth, bool is_outermost) {
    SqlRelation first = select(depth, is_outermost);
    while (first.columns.back().sql != "risky" && random_.percent(15)) {
      first.sql += " UNION ALL " + select_like(first.columns);
      for (SqlColumn& column : first.columns) column.is_stored = false;
    }
    return first;
  }

  std::string select_like(const SqlColumns& wanted) {
    const SqlRelation source = from(0);
    RandomExpressions expressions(random_, source.columns);
    std::vector<std::string> outputs;
    for (const SqlColumn& column : wanted)
      outputs.push_back(expressions.of(
          column.type == Type::float8 && random_.percent(30) ? Type::bigint : column.type, 1));
    return fmt::format("SELECT {} FROM {}", fmt::join(outputs, ", "), source.sql);
  }

  SqlRelation select(int depth, bool is_outermost) {
    const SqlRelation source = from(depth);
    RandomExpressions expressions(random_, source.columns);
    std::string clauses = random_.percent(40) ? " WHERE " + expressions.of(Type::boolean, 2) : "";
    SqlColumns outputs;
    const bool aggregates = random_.percent(45);
    for (std::int64_t i = random_.between(aggregates ? 0 : 1, aggregates ? 3 : 5); i > 0; --i) {
      outputs.push_back(aggregates && random_.percent(50) ? key_of(source.columns)
                                                          : expressions.any());
      if (aggregates)
        clauses += fmt::format("{} {}", outputs.size() == 1 ? " GROUP BY" : ",", outputs.size());
    }
    for (std::int64_t i = random_.between(1, 3); aggregates && i > 0; --i)
      outputs.push_back(expressions.aggregate(is_outermost));
    if (aggregates && random_.percent(25))
      clauses += " HAVING " +
                 RandomExpressions(random_, {expressions.aggregate(false)}).of(Type::boolean, 2);

    SqlRelation result = select_list(outputs);
    if (const std::string risky =
            is_outermost && !aggregates && random_.percent(50) ? expressions.fallible() : "";
        !risky.empty()) {
      result.sql += ", " + risky + " AS risky";
      result.columns.push_back({"risky"});
    }
    result.sql += " FROM " + source.sql + clauses;
    return result;
  }

  /// The first bigint is called k, like the tables' own key.
  SqlRelation select_list(const SqlColumns& outputs) {
    SqlRelation list{random_.percent(12) ? "SELECT DISTINCT " : "SELECT ", {}};
    bool has_key = false;
    for (const SqlColumn& output : outputs) {
      const bool is_key = output.type == Type::bigint && !std::exchange(has_key, true);
      list.columns.push_back(
          {is_key ? "k" : fmt::format("c{}", list.columns.size()), output.type, output.is_stored});
      list.sql += fmt::format("{}{} AS {}", list.columns.size() == 1 ? "" : ", ", output.sql,
                              list.columns.back().sql);
    }
    return list;
  }

  /// Mostly a column that tables are bucketed and sorted by, so that their layout matters.
  SqlColumn key_of(SqlColumns columns) {
    const SqlColumn fallback = random_.pick(columns);
    const std::string_view name = random_.percent(70) ? ".k" : ".s";
    std::erase_if(columns, [&](const SqlColumn& column) { return !column.sql.ends_with(name); });
    return columns.empty() || random_.percent(25) ? fallback : random_.pick(columns);
  }

  SqlRelation from(int depth) {
    SqlRelation joined = item(depth);
    for (int joins = 0; joins < 2 && random_.percent(40); ++joins) {
      const SqlRelation right = item(depth);
      const std::string condition = join_condition(joined.columns, right.columns, joins == 0);
      if (condition.empty()) break;
      joined.sql +=
          fmt::format(" {}JOIN {} {}", random_.pick(std::array{"", "", "LEFT ", "RIGHT ", "FULL "}),
                      right.sql, condition);
      joined.columns.insert(joined.columns.end(), right.columns.begin(), right.columns.end());
      if (condition.starts_with("ON")) continue;
      joined.columns.insert(joined.columns.end(), 3, {"k", Type::bigint});
      break;
    }
    return joined;
  }

  std::string join_condition(const SqlColumns& left, const SqlColumns& right, bool allows_using) {
    std::vector<std::string> parts;
    for (int tries = 0; tries < 20 && (parts.empty() || (parts.size() == 1 && random_.percent(20)));
         ++tries) {
      const SqlColumn first = key_of(left);
      const SqlColumn second = key_of(right);
      if (allows_using && first.sql.ends_with(".k") && second.sql.ends_with(".k") &&
          random_.percent(35))
        return "USING (k)";
      if (first.type != second.type && !(is_numeric(first.type) && is_numeric(second.type)))
        continue;
      parts.push_back(random_.percent(50) ? first.sql + " = " + second.sql
                                          : second.sql + " = " + first.sql);
      if (is_numeric(first.type) && random_.percent(10)) parts.back() += " + 1";
    }
    if (parts.empty()) return "";
    SqlColumns both = left;
    both.insert(both.end(), right.begin(), right.end());
    if (random_.percent(30)) parts.push_back(RandomExpressions(random_, both).of(Type::boolean, 1));
    return fmt::format("ON {}", fmt::join(parts, " AND "));
  }

  SqlRelation item(int depth) {
    const bool nests = depth > 0 && random_.percent(30);
    SqlRelation relation = nests ? query(depth - 1, false) : random_.pick(named_);
    const std::string alias = fmt::format("r{}", aliases_++);
    relation.sql = (nests ? '(' + relation.sql + ')' : relation.sql) + ' ' + alias;
    for (SqlColumn& column : relation.columns) column.sql.insert(0, alias + '.');
    return relation;
  }

  sim::Random& random_;
  std::vector<SqlRelation> named_;
  int aliases_ = 0;
};

}  // namespace

NamedTables random_tables(sim::Random& random) {
  static const std::vector<std::pair<model::Field, std::vector<std::string_view>>> kColumns{
      {{"k", Type::bigint}, {"0", "1", "2", "3", "4", "5", "6", "-1"}},
      {{"s", Type::text}, {"a", "b", "ab", "Ab", "", "é", "a_b", "50%", "1", " 0 ", "NULL", "x/y"}},
      {{"n", Type::bigint}, {"0", "1", "2", "7", "-3", "40", "-100", "999"}},
      {{"x", Type::float8},
       {"0", "-0", "1", "2", "0.5", "2.5", "-1.25", "1024", "1", "3", "NaN", "Infinity"}},
      {{"b", Type::boolean}, {"true", "false"}},
      {{"d", Type::date}, {"2024-02-29", "2024-03-01", "1999-12-31", "1969-07-20"}},
      {{"t", Type::timestamp},
       {"2024-02-29 00:00:00", "2024-02-29 12:30:00.25", "1969-07-20 20:17:40"}}};
  NamedTables tables;
  for (const char* name : {"t1", "t2", "t3"}) {
    model::Table& table = tables[name];
    table.data.rows = random.percent(5) ? 0 : random.between(1, 30);
    for (const auto& [field, values] : kColumns) {
      table.schema.push_back(field);
      model::Column& column = table.data.columns.emplace_back(field.type);
      for (std::size_t row = 0; row < table.data.rows; ++row)
        column.add(random.percent(12) ? model::Value{}
                                      : parse_value(field.type, random.pick(values)).value());
    }
  }
  return tables;
}

std::vector<std::string> random_statements(sim::Random& random, const NamedTables& tables) {
  return QueryWriter(random, tables).statements();
}

}  // namespace revenant::testing
