#include "model/sql/binder/parse_tree.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <fmt/core.h>
#include <pg_query.h>

#include "model/data/input_error.h"
#include "model/data/schema.h"
#include "model/sql/binder/foreign_syntax.h"
#include "model/sql/limits.h"

namespace revenant::model::sql {
namespace {

// Unpacking its protobuf takes about a kilobyte of stack a level, and quadratic time.
constexpr int kDeepestTree = 1000;

constexpr std::size_t kMostTerms = 100'000;

/// A scanning error is left for the parser to report.
std::vector<Token> few_tokens_of(const std::string& text) {
  std::vector<Token> tokens = tokens_of(text);
  if (tokens.size() > kMostTokens)
    throw InputError("one string of SQL has at most {} tokens", kMostTokens);
  return tokens;
}

/// Measured on the JSON form, which is cheap to make at any depth. Zero for bad syntax.
int depth_of_tree(const std::string& text) {
  const PgQueryParseResult result = pg_query_parse(text.c_str());
  const std::string_view json = result.error == nullptr ? result.parse_tree : "";
  int depth = 0;
  int deepest = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); i += json[i] == '\\' ? 2U : 1U) {
    if (json[i] == '"') quoted = !quoted;
    if (!quoted && json[i] == '{') deepest = std::max(deepest, ++depth);
    if (!quoted && json[i] == '}') --depth;
  }
  pg_query_free_parse_result(result);
  return deepest;
}

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }

/// The byte offset of a character's position, which PostgreSQL counts from 1.
int offset_of_character(std::string_view text, int position) {
  int offset = 0;
  for (const char byte : text) {
    if (starts_character(byte) && --position <= 0) break;
    ++offset;
  }
  return offset;
}

const ProtobufCFieldDescriptor& field_of(const Node& node) {
  return *protobuf_c_message_descriptor_get_field(&pg_query__node__descriptor, node.node_case);
}

}  // namespace

ParseTree::ParseTree(std::string text)
    : text_(std::move(text)),
      rewritten_(text_, few_tokens_of(text_)),
      tokens_(tokens_of(rewritten_.text())) {
  const std::string& source = rewritten_.text();
  if (const auto nul = source.find('\0'); nul != std::string::npos)
    refuse(static_cast<int>(nul), "a NUL character");
  // No token adds ten levels.
  if (tokens_.size() > kDeepestTree / 10 && depth_of_tree(source) > kDeepestTree) refuse_depth(-1);
  // The protobuf form is used because this version's JSON form loses negative integers.
  const PgQueryProtobufParseResult result = pg_query_parse_protobuf(source.c_str());
  const std::string error = result.error == nullptr ? "" : result.error->message;
  const int position = result.error == nullptr ? 0 : result.error->cursorpos;
  if (error.empty())
    tree_.reset(pg_query__parse_result__unpack(
        nullptr, result.parse_tree.len,
        reinterpret_cast<const std::uint8_t*>(result.parse_tree.data)));
  pg_query_free_protobuf_parse_result(result);
  if (!tree_) {
    const int offset = offset_of_character(source, position);
    if (const auto feature = foreign_syntax_at(tokens_, offset))
      refuse_unsupported(offset, *feature);
    refuse(offset, error);
  }
  if (tree_->n_stmts == 0) refuse(-1, "there is no statement");
}

void ParseTree::count_term(int offset) const {
  if (++terms_ > kMostTerms)
    refuse(offset, fmt::format("one string of SQL has at most {} terms, counting an operand of "
                               "BETWEEN or CASE at each use",
                               kMostTerms));
}

void ParseTree::refuse(int offset, std::string_view cause) const {
  throw InputError(place(offset).append(cause));
}

void ParseTree::refuse_depth(int offset) const {
  refuse(offset, fmt::format("expressions nest at most {} deep", kDeepestExpression));
}

void ParseTree::refuse_types(int offset, std::string_view signature) const {
  throw TypeMismatch(fmt::format("{}there is no {}", place(offset), signature));
}

void ParseTree::refuse_unsupported(int offset, std::string_view feature) const {
  refuse(offset, fmt::format("{} is not supported", feature));
}

void ParseTree::refuse_name(int offset, std::string_view what, const std::string& given,
                            std::vector<std::string> valid) const {
  throw UnknownName(fmt::format("{}unknown {} \"{}\"", place(offset), what, given), given,
                    std::move(valid));
}

int ParseTree::offset_of_keyword(std::string_view word, int before) const {
  int found = -1;
  const std::string wanted = lower_case(word);
  for (const Token& token : tokens_) {
    if (token.word == wanted && (found < 0 || token.start < before)) found = token.start;
  }
  return found;
}

int ParseTree::offset_of_token_from(int offset) const {
  const auto found =
      std::ranges::find_if(tokens_, [&](const Token& token) { return token.start >= offset; });
  return found == tokens_.end() ? -1 : found->start;
}

void ParseTree::Free::operator()(PgQuery__ParseResult* tree) const {
  pg_query__parse_result__free_unpacked(tree, nullptr);
}

std::string ParseTree::place(int offset) const {
  if (offset < 0) return "";
  const std::string_view before = std::string_view(text_).substr(
      0, static_cast<std::size_t>(rewritten_.original_offset(offset)));
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto column = 1 + std::ranges::count_if(line, starts_character);
  if (text_.find('\n') == std::string::npos) return fmt::format("character {}: ", column);
  return fmt::format("line {}, character {}: ", 1 + std::ranges::count(before, '\n'), column);
}

std::string text_of(const Node& node) {
  return node.node_case == PG_QUERY__NODE__NODE_STRING ? node.string->sval : "*";
}

// Most of the 200 kinds of node have a `location`, which protobuf's reflection finds.
int offset_of(const Node& node) {
  if (node.node_case == PG_QUERY__NODE__NODE__NOT_SET) return -1;
  const auto* message = reinterpret_cast<const ProtobufCMessage*>(node.a_const);
  const auto* location =
      protobuf_c_message_descriptor_get_field_by_name(message->descriptor, "location");
  int offset = -1;
  if (location != nullptr)
    std::memcpy(&offset, reinterpret_cast<const char*>(message) + location->offset, sizeof offset);
  return offset;
}

int offset_of_table(const Node& item) {
  if (item.node_case == PG_QUERY__NODE__NODE_JOIN_EXPR)
    return offset_of_table(*item.join_expr->larg);
  if (item.node_case == PG_QUERY__NODE__NODE_RANGE_FUNCTION)
    return offset_of(*item.range_function->functions[0]->list->items[0]);
  if (item.node_case != PG_QUERY__NODE__NODE_RANGE_SUBSELECT) return offset_of(item);
  const PgQuery__SelectStmt* select = item.range_subselect->subquery->select_stmt;
  while (select->larg != nullptr) select = select->larg;
  return select->n_target_list > 0 ? offset_of(*select->target_list[0]) : -1;
}

std::string feature_name(const Node& node) {
  static constexpr auto kFamiliar = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"sub_link", "a subquery outside FROM"},
      {"range_function", "a function in FROM"},
      {"range_table_sample", "TABLESAMPLE"},
      {"collate_clause", "COLLATE"},
      {"min_max_expr", "GREATEST or LEAST"},
      {"boolean_test", "IS TRUE, IS FALSE or IS UNKNOWN"},
      {"grouping_set", "ROLLUP, CUBE or GROUPING SETS"},
      {"a_array_expr", "an array"},
      {"a_indirection", "a subscript or a field of a value"},
      {"row_expr", "a row constructor"},
      {"param_ref", "a parameter"},
      {"sqlvalue_function", "the current date, time or user"},
      {"insert_stmt", "INSERT"},
      {"update_stmt", "UPDATE"},
      {"delete_stmt", "DELETE"},
      {"create_stmt", "CREATE TABLE without AS"},
  });
  if (node.node_case == PG_QUERY__NODE__NODE__NOT_SET) return "this construct";
  std::string name = field_of(node).name;
  for (const auto& [internal, familiar] : kFamiliar) {
    if (internal == name) return std::string(familiar);
  }
  if (name.ends_with("_stmt")) name.replace(name.size() - 4, 4, "statement");
  std::ranges::replace(name, '_', ' ');
  return "this " + name;
}

}  // namespace revenant::model::sql
