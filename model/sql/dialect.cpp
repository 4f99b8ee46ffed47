#include "model/sql/dialect.h"

#include <algorithm>
#include <map>
#include <span>

#include <pg_query.h>
#include <pg_query/pg_query.pb-c.h>

#include "model/data/schema.h"

namespace revenant::model::sql {
namespace {

/// Finds the edits, token by token.
class DialectEditor {
 public:
  DialectEditor(std::string& text, const std::vector<Token>& tokens)
      : text_(text), tokens_(tokens) {
    for (int i = 0; i < std::ssize(tokens); ++i) {
      if (word(i) == "with" && word(i + 1) == "(") bracket_option_arrays(i + 2);
      if (word(i) == "order" && (word(i - 1) == "from" || word(i - 1) == "join")) quote(i);
      if (word(i) == "using" && word(i + 1) != "(" && follows_join(i))
        enclose(i + 1, i + 1, '(', ')');
      if (starts_bare_cte(i) && (word(i - 1) == "with" || word(i - 1) == ","))
        enclose(body_of(i), end_of_bare_cte(body_of(i) + 1) - 1, '(', ')');
    }
  }

  /// What goes before the byte at each offset.
  std::map<int, std::string> insertions;

 private:
  [[nodiscard]] std::string_view word(int i) const {
    return i < 0 || i >= std::ssize(tokens_) ? std::string_view(";") : token(i).word;
  }
  [[nodiscard]] const Token& token(int i) const { return tokens_[static_cast<std::size_t>(i)]; }
  /// Where the query of the definition whose name is at `i` would begin.
  [[nodiscard]] int body_of(int i) const {
    for (i += 2; word(i) == "not" || word(i) == "materialized";) ++i;
    return i;
  }
  [[nodiscard]] bool starts_bare_cte(int i) const {
    if (word(i + 1) != "as") return false;
    const int body = body_of(i);
    return word(body) == "select" && word(body + 1) != "from" && word(body + 1) != ",";
  }

  [[nodiscard]] bool follows_join(int i) const {
    if (word(i + 1) == ";") return false;
    while (word(i) != ";" && word(i) != "join") --i;
    return word(i) == "join";
  }

  /// It ends at the next definition, or at a SELECT that is not one side of a union.
  [[nodiscard]] int end_of_bare_cte(int i) const {
    for (int depth = 0; word(i) != ";"; ++i) {
      const bool next_begins = (word(i) == "," && starts_bare_cte(i + 1)) ||
                               (word(i) == "select" && word(i - 1) != "all");
      if (depth == 0 && (next_begins || word(i) == ")")) break;
      if (word(i) == "(") ++depth;
      if (word(i) == ")") --depth;
    }
    return i;
  }

  /// `ARRAY['a']` becomes `xRRAY('a')`, which parses as a type with modifiers.
  void bracket_option_arrays(int i) {
    for (; word(i) != ";" && word(i) != ")"; ++i) {
      if (word(i) == "array" && word(i + 1) == "[") replace(i, 'x');
      if (word(i) == "[") replace(i, '(');
      if (word(i) == "]") replace(i, ')');
    }
  }

  void quote(int i) {
    text_.replace(static_cast<std::size_t>(token(i).start), word(i).size(), word(i));
    enclose(i, i, '"', '"');
  }

  void replace(int i, char first_letter) {
    text_[static_cast<std::size_t>(token(i).start)] = first_letter;
  }

  void enclose(int first, int last, char opening, char closing) {
    insertions[token(first).start] += opening;
    insertions[token(last).start + static_cast<int>(word(last).size())].insert(0, 1, closing);
  }

  std::string& text_;
  const std::vector<Token>& tokens_;
};

}  // namespace

std::vector<Token> tokens_of(const std::string& text) {
  std::vector<Token> tokens;
  const PgQueryScanResult result = pg_query_scan(text.c_str());
  if (result.error == nullptr) {
    PgQuery__ScanResult* scanned = pg_query__scan_result__unpack(
        nullptr, result.pbuf.len, reinterpret_cast<const std::uint8_t*>(result.pbuf.data));
    for (const auto* token : std::span(scanned->tokens, scanned->n_tokens)) {
      if (token->token == PG_QUERY__TOKEN__SQL_COMMENT ||
          token->token == PG_QUERY__TOKEN__C_COMMENT)
        continue;
      const auto length = static_cast<std::size_t>(std::max(0, token->end - token->start));
      tokens.push_back({token->start, lower_case(std::string_view(text).substr(
                                          static_cast<std::size_t>(token->start), length))});
    }
    pg_query__scan_result__free_unpacked(scanned, nullptr);
  }
  pg_query_free_scan_result(result);
  return tokens;
}

Rewriting::Rewriting(std::string original, const std::vector<Token>& tokens)
    : text_(std::move(original)) {
  const DialectEditor editor(text_, tokens);
  for (const auto& [offset, letters] : editor.insertions) {
    for (const char letter : letters) {
      inserted_.push_back(offset + static_cast<int>(inserted_.size()));
      text_.insert(static_cast<std::size_t>(inserted_.back()), 1, letter);
    }
  }
}

int Rewriting::original_offset(int offset) const {
  return offset - static_cast<int>(std::lower_bound(inserted_.begin(), inserted_.end(), offset) -
                                   inserted_.begin());
}

}  // namespace revenant::model::sql
