#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pg_query/pg_query.pb-c.h>

#include "model/sql/binder/dialect.h"

/// What the binder needs of libpg_query. Only model/sql includes this.
namespace revenant::model::sql {

using Node = PgQuery__Node;

/// Evaluation recurses on a fiber's small stack.
inline constexpr int kDeepestExpression = 200;

/// Statements as PostgreSQL's own parser sees them, after `Rewriting`.
class ParseTree {
 public:
  /// Throws `InputError` for bad syntax, and if there is no statement.
  explicit ParseTree(std::string text);

  [[nodiscard]] std::span<PgQuery__RawStmt* const> statements() const {
    return {tree_->stmts, tree_->n_stmts};
  }

  [[nodiscard]] InsertClauses clauses_of(const PgQuery__InsertStmt& insert) const {
    return rewritten_.insert_clauses(insert.relation->location);
  }

  /// Counts one more bound expression, and refuses too many. BETWEEN and CASE bind an operand
  /// more than once, so nesting them would take exponential time.
  void count_term(int offset) const;

  /// Throws `InputError` for what is at byte `offset` of the text; a negative one is unknown.
  [[noreturn]] void refuse(int offset, std::string_view cause) const;
  [[noreturn]] void refuse_depth(int offset) const;
  [[noreturn]] void refuse_types(int offset, std::string_view signature) const;
  [[noreturn]] void refuse_unsupported(int offset, std::string_view feature) const;
  [[noreturn]] void refuse_name(int offset, std::string_view what, const std::string& given,
                                std::vector<std::string> valid) const;

  /// Where the keyword `word` last stands before the offset `before`, or else first stands, or -1.
  [[nodiscard]] int offset_of_keyword(std::string_view word, int before = 0) const;
  /// Where the first token at or after `offset` begins.
  [[nodiscard]] int offset_of_token_from(int offset) const;

 private:
  struct Free {
    void operator()(PgQuery__ParseResult* tree) const;
  };

  [[nodiscard]] std::string place(int offset) const;

  std::string text_;
  Rewriting rewritten_;
  std::vector<Token> tokens_;  ///< Offsets here and in the tree are into the rewritten text.
  mutable std::size_t terms_ = 0;
  std::unique_ptr<PgQuery__ParseResult, Free> tree_;
};

[[nodiscard]] inline std::span<Node* const> nodes(Node** first, std::size_t count) {
  return {first, count};
}

/// The text of a string node; "*" for a star.
[[nodiscard]] std::string text_of(const Node& node);

/// Where `node` begins in the text, or -1.
[[nodiscard]] int offset_of(const Node& node);

/// Where an item of a FROM clause begins, or its first output, or -1.
[[nodiscard]] int offset_of_table(const Node& item);

/// What a user would call the construct at `node`.
[[nodiscard]] std::string feature_name(const Node& node);

}  // namespace revenant::model::sql
