#include "model/sql/binder/dialect.h"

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
      : original_(text), text_(text), tokens_(tokens) {
    for (int i = 0; i < std::ssize(tokens); ++i) {
      if (starts_insert(i)) simplify_insert(i + 1);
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
  std::map<int, InsertClauses> inserts;

 private:
  [[nodiscard]] std::string_view word(int i) const {
    return i < 0 || i >= std::ssize(tokens_) ? std::string_view(";") : token(i).word;
  }
  [[nodiscard]] const Token& token(int i) const { return tokens_[static_cast<std::size_t>(i)]; }
  [[nodiscard]] bool starts_insert(int i) const {
    return word(i) == "insert" &&
           (word(i - 1) == ";" || word(i - 1) == ")" ||
            (word(i + 1) == "overwrite" && word(i + 2) != "from" && word(i + 2) != ","));
  }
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
                               (starts_insert(i) && word(i + 1) == "overwrite") ||
                               (word(i) == "select" && word(i - 1) != "all" &&
                                word(i - 1) != "union" && word(i - 1) != "distinct");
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

  /// `i` is the word after INSERT.
  void simplify_insert(int i) {
    const bool overwrites = word(i) == "overwrite";
    const int table = word(i + 1) == "table" ? i + 2 : i + 1;
    if ((!overwrites && word(i) != "into") || word(table) == ";") return;
    blank(i, table - 1);
    text_.replace(start_of(i), 4, "INTO");
    InsertClauses& clauses = inserts[token(table).start] = {overwrites};
    // The binder refuses a schema's name, with the reason.
    const int clause = word(table + 1) == "." ? table + 3 : table + 1;
    if (word(clause) != "partition" || word(clause + 1) != "(") return;
    int end = clause + 2;
    for (int depth = 1; word(end) != ";"; ++end) {
      depth += (word(end) == "(" ? 1 : 0) - (word(end) == ")" ? 1 : 0);
      if (depth == 0) break;
    }
    if (word(end) != ")") return;
    clauses.partition =
        spaces_for(0, start_of(clause)) + "SELECT" +
        spaces_for(start_of(clause) + 6, start_of(clause + 2)) +
        original_.substr(start_of(clause + 2), start_of(end) - start_of(clause + 2)) +
        spaces_for(start_of(end), original_.size());
    blank(clause, end);
  }

  [[nodiscard]] std::size_t start_of(int i) const {
    return static_cast<std::size_t>(token(i).start);
  }

  void blank(int first, int last) {
    const std::size_t length = start_of(last) + word(last).size() - start_of(first);
    text_.replace(start_of(first), length, length, ' ');
  }

  /// As many lines and characters as the original has between these offsets.
  [[nodiscard]] std::string spaces_for(std::size_t first, std::size_t end) const {
    std::string spaces;
    for (const char byte : std::string_view(original_).substr(first, end - first)) {
      if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80U) spaces += byte == '\n' ? byte : ' ';
    }
    return spaces;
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

  std::string original_;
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
  inserts_ = editor.inserts;
  for (const auto& [offset, letters] : editor.insertions) {
    for (const char letter : letters) {
      inserted_.push_back(offset + static_cast<int>(inserted_.size()));
      text_.insert(static_cast<std::size_t>(inserted_.back()), 1, letter);
    }
  }
}

InsertClauses Rewriting::insert_clauses(int offset) const {
  const auto found = inserts_.find(original_offset(offset));
  return found == inserts_.end() ? InsertClauses{} : found->second;
}

int Rewriting::original_offset(int offset) const {
  return offset - static_cast<int>(std::lower_bound(inserted_.begin(), inserted_.end(), offset) -
                                   inserted_.begin());
}

}  // namespace revenant::model::sql
