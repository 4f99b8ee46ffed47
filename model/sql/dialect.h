#pragma once

#include <string>
#include <vector>

namespace revenant::model::sql {

struct Token {
  int start = 0;
  std::string word;  ///< As written, in lower case, with any quotes.
};

/// The tokens of `text`, without its comments; none if PostgreSQL's scanner refuses it.
[[nodiscard]] std::vector<Token> tokens_of(const std::string& text);

/// Rewrites what Presto and its design documents write, and PostgreSQL's parser refuses:
/// `ARRAY['a']` as a table option, `USING key` and `WITH x AS SELECT …` without brackets, and a
/// table called `order`. Valid SQL stays as it is.
class Rewriting {
 public:
  Rewriting(std::string original, const std::vector<Token>& tokens);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Where the byte at `offset` of `text()` was in the original.
  [[nodiscard]] int original_offset(int offset) const;

 private:
  std::string text_;
  std::vector<int> inserted_;  ///< Offsets in `text_`, ascending.
};

}  // namespace revenant::model::sql
