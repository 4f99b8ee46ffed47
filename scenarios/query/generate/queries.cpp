#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "model/data/value_text.h"
#include "model/sql/limits.h"
#include "scenarios/query/generate/expressions.h"
#include "scenarios/query/generate/generators.h"

namespace revenant::scenarios {
namespace {

using model::Type;

/// No join is written that could give more rows than this.
constexpr std::size_t kMostJoinedRows = 10'000;

/// A query, or an item of FROM.
struct SqlRelation {
  std::string sql;
  SqlColumns columns;
  std::size_t most_rows = 0;
  std::size_t inner_reads = 0;  ///< The items of FROM that each use of a WITH query brings along.
  std::string condition{};      ///< What WHERE must have for a list of tables.
};

/// How often each part of a query comes up, in percent. Each scenario has its own, as in the swarm:
/// where all parts are always likely, a filter or an expression hides most of what a join does.
struct Biases {
  static Biases drawn(faults::Dice& dice, Focus focus) {
    const auto level = [&](std::size_t usual, std::size_t often) {
      return dice.pick(std::array<std::size_t, 3>{0, usual, often});
    };
    if (focus == Focus::protocol) return {25, 0, 25, 8, 100, 20, 30};
    if (focus == Focus::history) return {0, 0, 0, 0, 100, 0, 0};
    if (focus == Focus::sections) return {20, 0, 70, 0, 100, 10, 0, true};
    if (focus == Focus::cache) return {35, 0, 5, 0, 100, 0, 0};
    Biases biases;
    if (focus == Focus::layout) {
      biases = {.plain = 100, .extras = 25, .own_tables = 5};
      biases.joins = level(95, 95);
      biases.groups = level(95, 95);
      biases.nesting = level(0, 25);
      return biases;
    }
    biases.joins = level(50, 95);
    biases.filters = level(20, 50);
    biases.groups = level(45, 70);
    biases.nesting = level(15, 35);
    biases.plain = level(70, 100);
    return biases;
  }

  std::size_t joins = 0;
  std::size_t filters = 0;
  std::size_t groups = 0;
  std::size_t nesting = 0;
  std::size_t plain = 0;     ///< An output is a column as it is, and a join is by the tables' key.
  std::size_t extras = 100;  ///< Of the usual chance of UNION, HAVING and what can fail.
  std::size_t own_tables = 20;
  bool materializes = false;  ///< Its query reads a WITH query that is materialized.
};

class QueryWriter {
 public:
  QueryWriter(faults::Dice& dice, const NamedTables& tables, bool with_hidden_columns, Focus focus)
      : dice_(dice), biases_(Biases::drawn(dice, focus)) {
    for (const auto& [name, table] : tables) {
      SqlRelation& relation =
          named_.emplace_back(SqlRelation{sql_name(name), {}, table.data.rows + 1});
      for (const auto& [column, type] : table.schema)
        relation.columns.push_back({sql_name(column), type, true});
      if (!with_hidden_columns) continue;
      relation.columns.push_back({R"("$path")", Type::text});
      // The bucket is to come up about as often as all the table's own columns, since it tells
      // most about how the table was read.
      relation.columns.insert(relation.columns.end(), 4, {R"("$bucket")", Type::bigint});
    }
  }

  std::vector<std::string> statements() {
    std::vector<std::string> all;
    if (dice_.percent(biases_.own_tables)) all = create_and_fill();
    std::string with;
    for (int i = 0; i < 2 && (dice_.percent(biases_.nesting) || (i == 0 && biases_.materializes));
         ++i) {
      const std::size_t reads_before = reads_;
      const SqlRelation body = query(1, false);
      const auto* manner = biases_.materializes
                               ? "MATERIALIZED "
                               : dice_.pick(std::array{"", "MATERIALIZED ", "NOT MATERIALIZED "});
      with += fmt::format("{} w{} AS {}({}) ", i == 0 ? "WITH" : ",", i, manner, body.sql);
      named_.insert(named_.end(), biases_.materializes ? 8 : 2,
                    {fmt::format("w{}", i), body.columns, body.most_rows, reads_ - reads_before});
    }
    all.push_back(with + query(2, true).sql);
    return all;
  }

  /// No less than the tables and subqueries that any one statement reads.
  [[nodiscard]] std::size_t reads() const { return reads_; }

 private:
  bool has_extra(std::size_t percent) { return dice_.percent(percent * biases_.extras / 100); }

  std::vector<std::string> create_and_fill() {
    const SqlRelation made = query(1, false);
    std::vector<std::string> options{
        fmt::format("sorted_by = ARRAY['{}']", dice_.pick(made.columns).sql)};
    if (dice_.percent(70))
      options.push_back(
          fmt::format("bucketed_by = ARRAY['{}'], bucket_count = 4", dice_.pick(made.columns).sql));
    if (dice_.percent(50))
      options.push_back(fmt::format("partitioned_by = ARRAY['{}']", dice_.pick(made.columns).sql));
    const std::string name =
        sql_name(dice_.pick(std::array{"made", "made", "made = 1%", "gefüllt"}));
    std::vector<std::string> all{fmt::format("CREATE TABLE {} <<WITH ({}) >>AS {}", name,
                                             fmt::join(options, ", "), made.sql)};
    named_.insert(named_.end(), 4, {name, made.columns, made.most_rows});
    if (!dice_.percent(60)) return all;
    const SqlRelation more = select_like(made.columns);
    all.push_back(fmt::format("INSERT INTO {} {}", name, more.sql));
    for (SqlRelation& copy : std::span(named_).last(4)) copy.most_rows += more.most_rows;
    return all;
  }

  SqlRelation query(int depth, bool is_outermost) {
    SqlRelation first = select(depth, is_outermost);
    while (first.columns.back().sql != "risky" && has_extra(15)) {
      const SqlRelation more = select_like(first.columns);
      // Which rows are equal must not depend on how a sum was rounded.
      const bool is_exact = first.sql.find("avg(") == std::string::npos;
      first.sql += (is_exact && dice_.percent(35) ? " UNION " : " UNION ALL ") + more.sql;
      first.most_rows += more.most_rows;
      for (SqlColumn& column : first.columns) column.is_stored = false;
    }
    return first;
  }

  SqlRelation select_like(const SqlColumns& wanted) {
    const SqlRelation source = from(0);
    RandomExpressions expressions(dice_, source.columns);
    std::vector<std::string> outputs;
    for (const SqlColumn& column : wanted)
      outputs.push_back(expressions.of(
          column.type == Type::float8 && dice_.percent(30) ? Type::bigint : column.type, 1));
    return {
        fmt::format("SELECT {} FROM {}{}", fmt::join(outputs, ", "), source.sql, where(source, "")),
        wanted, source.most_rows};
  }

  SqlRelation select(int depth, bool is_outermost) {
    const SqlRelation source = from(depth);
    RandomExpressions expressions(dice_, source.columns);
    std::string clauses =
        where(source, dice_.percent(biases_.filters) ? expressions.of(Type::boolean, 2) : "");
    SqlColumns outputs;
    const bool aggregates = dice_.percent(biases_.groups);
    for (std::size_t i = dice_.between(aggregates ? 0 : 1, aggregates ? 3 : 5); i > 0; --i) {
      if (aggregates && dice_.percent(50))
        outputs.push_back(key_of(source.columns));
      else
        outputs.push_back(dice_.percent(biases_.plain) ? dice_.pick(source.columns)
                                                       : expressions.any());
      if (aggregates)
        clauses += fmt::format("{} {}", outputs.size() == 1 ? " GROUP BY" : ",", outputs.size());
    }
    for (std::size_t i = dice_.between(1, 3); aggregates && i > 0; --i)
      outputs.push_back(expressions.aggregate(is_outermost));
    if (aggregates && has_extra(25))
      clauses += " HAVING " +
                 RandomExpressions(dice_, {expressions.aggregate(false)}).of(Type::boolean, 2);

    SqlRelation result = select_list(outputs);
    if (const std::string risky =
            is_outermost && !aggregates && has_extra(50) ? expressions.fallible() : "";
        !risky.empty()) {
      result.sql += ", " + risky + " AS risky";
      result.columns.push_back({"risky"});
    }
    result.sql += " FROM " + source.sql + clauses;
    result.most_rows = source.most_rows;
    return result;
  }

  static std::string where(const SqlRelation& source, const std::string& filter) {
    const std::string both =
        source.condition + (source.condition.empty() || filter.empty() ? "" : " AND ") + filter;
    return both.empty() ? "" : " WHERE " + both;
  }

  /// The first bigint is called k, like the tables' own key.
  SqlRelation select_list(const SqlColumns& outputs) {
    SqlRelation list{dice_.percent(12) ? "SELECT DISTINCT " : "SELECT ", {}};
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
    const SqlColumn fallback = dice_.pick(columns);
    const bool is_plain = dice_.percent(biases_.plain);
    const std::string_view name = is_plain || dice_.percent(70) ? ".k" : ".s";
    std::erase_if(columns, [&](const SqlColumn& column) { return !column.sql.ends_with(name); });
    return columns.empty() || (!is_plain && dice_.percent(25)) ? fallback : dice_.pick(columns);
  }

  SqlRelation from(int depth) {
    SqlRelation joined = item(depth);
    for (int joins = 0; joins < 2 && dice_.percent(joins == 0 ? biases_.joins : biases_.joins / 3);
         ++joins) {
      const SqlRelation right = item(depth);
      const std::string condition = join_condition(joined.columns, right.columns, joins == 0);
      if (condition.empty() || joined.most_rows * right.most_rows > kMostJoinedRows) break;
      joined.most_rows *= right.most_rows;
      // A JOIN after a comma could not name the tables before it.
      if (condition.starts_with("ON") && (!joined.condition.empty() || dice_.percent(10))) {
        joined.sql += ", " + right.sql;
        joined.condition += (joined.condition.empty() ? "" : " AND ") + condition.substr(3);
      } else {
        joined.sql +=
            fmt::format(" {}JOIN {} {}", dice_.pick(std::array{"", "LEFT ", "RIGHT ", "FULL "}),
                        right.sql, condition);
      }
      joined.columns.insert(joined.columns.end(), right.columns.begin(), right.columns.end());
      if (condition.starts_with("ON")) continue;
      joined.columns.insert(joined.columns.end(), 3, {"k", Type::bigint});
      break;
    }
    return joined;
  }

  std::string join_condition(const SqlColumns& left, const SqlColumns& right, bool allows_using) {
    std::vector<std::string> parts;
    for (int tries = 0; tries < 20 && (parts.empty() || (parts.size() == 1 && dice_.percent(20)));
         ++tries) {
      const SqlColumn first = key_of(left);
      const SqlColumn second = key_of(right);
      if (allows_using && first.sql.ends_with(".k") && second.sql.ends_with(".k") &&
          dice_.percent(35))
        return "USING (k)";
      if (first.type != second.type && !(is_numeric(first.type) && is_numeric(second.type)))
        continue;
      parts.push_back(dice_.percent(50) ? first.sql + " = " + second.sql
                                        : second.sql + " = " + first.sql);
      if (is_numeric(first.type) && dice_.percent(10)) parts.back() += " + 1";
    }
    if (parts.empty()) return "";
    SqlColumns both = left;
    both.insert(both.end(), right.begin(), right.end());
    if (has_extra(30)) parts.push_back(RandomExpressions(dice_, both).of(Type::boolean, 1));
    return fmt::format("ON {}", fmt::join(parts, " AND "));
  }

  SqlRelation item(int depth) {
    const bool nests = depth > 0 && dice_.percent(biases_.nesting);
    // A table that is joined with itself has a match for every key.
    if (!nests)
      last_named_ =
          dice_.percent(50) ? (last_named_ + 1) % named_.size() : dice_.below(named_.size());
    SqlRelation relation = nests ? query(depth - 1, false) : named_[last_named_];
    reads_ += 1 + relation.inner_reads;
    const std::string alias = fmt::format("r{}", aliases_++);
    relation.sql = (nests ? '(' + relation.sql + ')' : relation.sql) + ' ' + alias;
    for (SqlColumn& column : relation.columns) column.sql.insert(0, alias + '.');
    return relation;
  }

  faults::Dice& dice_;
  Biases biases_;
  std::vector<SqlRelation> named_;
  int aliases_ = 0;
  std::size_t last_named_ = 0;
  std::size_t reads_ = 0;
};

}  // namespace

std::vector<std::string> random_statements(faults::Dice& dice, const NamedTables& tables,
                                           bool with_hidden_columns, Focus focus) {
  // A token has at least one byte.
  const auto is_short = [](const std::string& sql) {
    return sql.size() <= model::sql::kMostTokens;
  };
  while (true) {
    QueryWriter writer(dice, tables, with_hidden_columns, focus);
    std::vector<std::string> statements = writer.statements();
    if (writer.reads() <= model::sql::kMostRelations && std::ranges::all_of(statements, is_short))
      return statements;
  }
}

}  // namespace revenant::scenarios
