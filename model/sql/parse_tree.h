#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pg_query/pg_query.pb-c.h>

/// What the binder needs of libpg_query. Only model/sql includes this.
namespace revenant::model::sql {

using Node = PgQuery__Node;

/// Evaluation recurses on a fiber's small stack.
inline constexpr int kDeepestExpression = 200;

/// One statement as PostgreSQL's own parser sees it.
class ParseTree {
 public:
  /// Throws `InputError` for bad syntax, and for none or several statements.
  explicit ParseTree(std::string text);

  [[nodiscard]] const Node& statement() const { return *tree_->stmts[0]->stmt; }

  /// Throws `InputError` for what is at byte `offset` of the text; a negative one is unknown.
  [[noreturn]] void refuse(int offset, std::string_view cause) const;
  [[noreturn]] void refuse_depth(int offset) const;
  [[noreturn]] void refuse_types(int offset, std::string_view signature) const;
  [[noreturn]] void refuse_unsupported(int offset, std::string_view feature) const;
  [[noreturn]] void refuse_name(int offset, std::string_view what, const std::string& given,
                                std::vector<std::string> valid) const;

  /// Where the keyword `word` first stands outside quotes and comments, or -1.
  [[nodiscard]] int offset_of_keyword(std::string_view word) const;

 private:
  struct Free {
    void operator()(PgQuery__ParseResult* tree) const;
  };
  struct Token {
    int start;
    int end;
  };

  void scan();
  [[nodiscard]] std::string place(int offset) const;

  std::string text_;
  std::vector<Token> tokens_;
  std::unique_ptr<PgQuery__ParseResult, Free> tree_;
};

[[nodiscard]] inline std::span<Node* const> nodes(Node** first, std::size_t count) {
  return {first, count};
}

/// The text of a string node; "*" for a star.
[[nodiscard]] std::string text_of(const Node& node);

/// Where `node` begins in the text, or -1.
[[nodiscard]] int offset_of(const Node& node);

/// What a user would call the construct at `node`.
[[nodiscard]] std::string feature_name(const Node& node);

}  // namespace revenant::model::sql
