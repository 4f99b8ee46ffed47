#include "model/sql/binder/foreign_syntax.h"

#include <algorithm>

namespace revenant::model::sql {

std::optional<std::string_view> foreign_syntax_at(const std::vector<Token>& tokens, int offset) {
  const auto stop = std::ranges::find(tokens, offset, &Token::start) - tokens.begin();
  const auto word = [&](std::ptrdiff_t from_stop) -> std::string_view {
    const auto at = static_cast<std::size_t>(stop + from_stop);
    return at < tokens.size() ? std::string_view(tokens[at].word) : ";";
  };
  const auto reads = [&](std::ptrdiff_t from_stop, std::initializer_list<std::string_view> words) {
    return std::ranges::all_of(words, [&](auto each) { return word(from_stop++) == each; });
  };
  // After a table or a column, the first of the two words passes for an alias.
  const auto is_clause = [&](std::string_view first) {
    return reads(0, {first, "by"}) || reads(-1, {first, "by"});
  };
  const bool follows_target = word(-2) == "into";
  const bool is_at_path =
      word(0).starts_with('\'') || word(0).starts_with('"') || word(0) == "using";
  if (is_clause("sort")) return "SORT BY";
  if (is_clause("distribute")) return "DISTRIBUTE BY";
  if (is_clause("cluster")) return "CLUSTER BY";
  if (word(0).starts_with('`') || word(-1).starts_with('`')) return "a name in backticks";
  if (follows_target && reads(0, {"if", "not", "exists"})) return "IF NOT EXISTS";
  if (follows_target && reads(0, {"by", "name"})) return "BY NAME";
  if (follows_target && reads(0, {"replace", "where"})) return "REPLACE WHERE";
  if (follows_target &&
      (reads(-1, {"local", "directory"}) || (word(-1) == "directory" && is_at_path)))
    return "INSERT into a DIRECTORY";
  if (word(0) == "from" && (follows_target || word(-1) == ";" || word(2) == "insert"))
    return "FROM before SELECT";
  return std::nullopt;
}

}  // namespace revenant::model::sql
