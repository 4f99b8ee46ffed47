#include "model/sql/parse_tree.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <fmt/core.h>
#include <pg_query.h>

#include "model/data/input_error.h"
#include "model/data/schema.h"

namespace revenant::model::sql {
namespace {

// libpg_query recurses once for each level of nesting, and a chain of operators nests.
constexpr std::size_t kMostTokens = 10'000;

// Unpacking its protobuf takes about a kilobyte of stack a level, and quadratic time.
constexpr int kDeepestTree = 1000;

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

ParseTree::ParseTree(std::string text) : text_(std::move(text)) {
  if (const auto nul = text_.find('\0'); nul != std::string::npos)
    refuse(static_cast<int>(nul), "a NUL character");
  scan();
  if (depth_of_tree(text_) > kDeepestTree) refuse_depth(-1);
  // The protobuf form is used because this version's JSON form loses negative integers.
  const PgQueryProtobufParseResult result = pg_query_parse_protobuf(text_.c_str());
  const std::string error = result.error == nullptr ? "" : result.error->message;
  const int position = result.error == nullptr ? 0 : result.error->cursorpos;
  if (error.empty()) {
    tree_.reset(pg_query__parse_result__unpack(
        nullptr, result.parse_tree.len,
        reinterpret_cast<const std::uint8_t*>(result.parse_tree.data)));
  }
  pg_query_free_protobuf_parse_result(result);
  if (!tree_) refuse(offset_of_character(text_, position), error);
  if (tree_->n_stmts == 0) refuse(-1, "there is no statement");
  if (tree_->n_stmts > 1)
    refuse_unsupported(tree_->stmts[1]->stmt_location, "more than one statement");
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

int ParseTree::offset_of_keyword(std::string_view word) const {
  for (const auto [start, end] : tokens_) {
    const auto token =
        text_.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start));
    if (lower_case(token) == lower_case(word)) return start;
  }
  return -1;
}

void ParseTree::Free::operator()(PgQuery__ParseResult* tree) const {
  pg_query__parse_result__free_unpacked(tree, nullptr);
}

// A scanning error is left for the parser to report.
void ParseTree::scan() {
  const PgQueryScanResult result = pg_query_scan(text_.c_str());
  if (result.error == nullptr) {
    PgQuery__ScanResult* scanned = pg_query__scan_result__unpack(
        nullptr, result.pbuf.len, reinterpret_cast<const std::uint8_t*>(result.pbuf.data));
    for (const auto* token : std::span(scanned->tokens, scanned->n_tokens)) {
      tokens_.push_back({token->start, token->end});
    }
    pg_query__scan_result__free_unpacked(scanned, nullptr);
  }
  pg_query_free_scan_result(result);
  if (tokens_.size() > kMostTokens)
    refuse(-1, fmt::format("a statement has at most {} tokens", kMostTokens));
}

std::string ParseTree::place(int offset) const {
  if (offset < 0) return "";
  const std::string_view before =
      std::string_view(text_).substr(0, static_cast<std::size_t>(offset));
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto column = 1 + std::count_if(line.begin(), line.end(), starts_character);
  if (text_.find('\n') == std::string::npos) return fmt::format("character {}: ", column);
  return fmt::format("line {}, character {}: ", 1 + std::count(before.begin(), before.end(), '\n'),
                     column);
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
  if (location != nullptr) {
    std::memcpy(&offset, reinterpret_cast<const char*>(message) + location->offset, sizeof offset);
  }
  return offset;
}

std::string feature_name(const Node& node) {
  static constexpr auto kFamiliar = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"join_expr", "JOIN"},
      {"sub_link", "a subquery"},
      {"range_subselect", "a subquery"},
      {"range_function", "a function in FROM"},
      {"case_expr", "CASE"},
      {"coalesce_expr", "COALESCE"},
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
  std::replace(name.begin(), name.end(), '_', ' ');
  return "this " + name;
}

}  // namespace revenant::model::sql
