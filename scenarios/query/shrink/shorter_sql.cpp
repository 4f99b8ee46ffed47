#include <algorithm>

#include "model/sql/binder/dialect.h"
#include "scenarios/query/shrink/reductions.h"

namespace revenant::scenarios {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

bool begins_join(std::string_view word) {
  return is_among(word, {"join", "left", "right", "full", "inner"});
}

bool begins_clause(std::string_view word) {
  return begins_join(word) ||
         is_among(word, {"from", "where", "group", "having", "union", "select", ";"});
}

class Cutter {
 public:
  explicit Cutter(const std::string& sql) : sql_(sql), tokens_(model::sql::tokens_of(sql)) {}

  std::vector<std::string> cuts() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (i == 0 || word(i - 1) == ";") cut(i, next(i, [](auto each) { return each == ";"; }) + 1);
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) cut_clause(i);
    for (std::size_t i = 0; i < tokens_.size(); ++i) cut_item(i);
    return std::move(cuts_);
  }

 private:
  [[nodiscard]] std::string_view word(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index].word : std::string_view{};
  }

  /// The first token from `index` on that `ends` what is cut, or closes the brackets around it.
  [[nodiscard]] std::size_t next(std::size_t index, bool (*ends)(std::string_view)) const {
    for (int depth = 0; index < tokens_.size(); ++index) {
      if (depth == 0 && ends(word(index))) break;
      if (is_among(word(index), {"(", "["})) ++depth;
      if (is_among(word(index), {")", "]"}) && --depth < 0) break;
    }
    return index;
  }

  void cut_clause(std::size_t i) {
    if (word(i) == "union")
      cut(i, next(i + 1, [](auto each) { return is_among(each, {"union", ";"}); }));
    if (word(i) == "select") {
      const std::size_t end = next(i, [](auto each) { return is_among(each, {"union", ";"}); });
      if (word(end) == "union") cut(i, end + 2);
    }
    if (word(i) == "with")
      cut(i, word(i + 1) == "(" ? next(i + 2, [](auto) { return false; }) + 1
                                : next(i, [](auto each) { return each == "select"; }));
    if (is_among(word(i), {"where", "group", "having"})) cut(i, next(i + 1, begins_clause));
    if (begins_join(word(i)))
      cut(i, next(next(i, [](auto each) { return each == "join"; }) + 1, begins_clause));
    if (word(i) == "distinct") cut(i, i + 1);
  }

  void cut_item(std::size_t i) {
    const auto ends_item = [](std::string_view each) { return each == "," || begins_clause(each); };
    const auto ends_term = [](std::string_view each) {
      return is_among(each, {"and", "or"}) || begins_clause(each);
    };
    if (word(i) == ",") cut(i, next(i + 1, ends_item));
    if (is_among(word(i), {"and", "or"})) cut(i, next(i + 1, ends_term));
    if (const std::size_t end = next(i + 1, ends_item);
        is_among(word(i), {"select", "by"}) && word(end) == ",")
      cut(i + 1, end + 1);
  }

  void cut(std::size_t first, std::size_t end) {
    const auto offset = [&](std::size_t index) {
      return index < tokens_.size() ? static_cast<std::size_t>(tokens_[index].start) : sql_.size();
    };
    std::string before = sql_.substr(0, offset(first));
    const std::string after = sql_.substr(offset(end));
    if (after.empty() || after.starts_with(')')) before.erase(before.find_last_not_of(' ') + 1);
    if (word(first) == "," && !after.empty() &&
        std::isalpha(static_cast<unsigned char>(after[0])) != 0)
      before += ' ';
    if (before.size() + after.size() < sql_.size() && (first > 0 || !after.empty()))
      cuts_.push_back(before + after);
  }

  const std::string& sql_;
  std::vector<model::sql::Token> tokens_;
  std::vector<std::string> cuts_;
};

}  // namespace

std::vector<std::string> shorter_sql(const std::string& sql) { return Cutter(sql).cuts(); }

}  // namespace revenant::scenarios
