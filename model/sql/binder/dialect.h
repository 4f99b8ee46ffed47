#pragma once

#include <map>
#include <string>
#include <vector>

namespace revenant::model::sql {

struct Token {
  int start = 0;
  std::string word;  ///< As written, in lower case, with any quotes.
};

/// The tokens of `text`, without its comments; none if PostgreSQL's scanner refuses it.
[[nodiscard]] std::vector<Token> tokens_of(const std::string& text);

/// What Spark's `INSERT OVERWRITE TABLE t PARTITION (…)` has beyond a plain INSERT.
struct InsertClauses {
  bool overwrites = false;
  /// The list after PARTITION as that of a SELECT, at its own line and character; or empty.
  std::string partition{};
};

/// Rewrites what Presto and its design documents write, and PostgreSQL's parser refuses:
/// `ARRAY['a']` as a table option, `USING key` and `WITH x AS SELECT …` without brackets, and a
/// table called `order`. Spark's INSERT becomes a plain one. Valid SQL stays as it is.
class Rewriting {
 public:
  Rewriting(std::string original, const std::vector<Token>& tokens);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Where the byte at `offset` of `text()` was in the original.
  [[nodiscard]] int original_offset(int offset) const;

  /// Of the INSERT whose table is at `offset` of `text()`.
  [[nodiscard]] InsertClauses insert_clauses(int offset) const;

 private:
  std::string text_;
  std::vector<int> inserted_;             ///< Offsets in `text_`, ascending.
  std::map<int, InsertClauses> inserts_;  ///< By where their table is in the original.
};

}  // namespace revenant::model::sql
