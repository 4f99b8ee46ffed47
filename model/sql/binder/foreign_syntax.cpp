#include "model/sql/binder/foreign_syntax.h"

#include <algorithm>

namespace revenant::model::sql {

std::optional<std::string_view> foreign_syntax_at(const std::vector<Token>& tokens, int offset) {
  const auto stop = std::ranges::find(tokens, offset, &Token::start) - tokens.begin();
  const auto reads = [&](std::ptrdiff_t from_stop, std::initializer_list<std::string_view> words) {
    std::ptrdiff_t i = stop + from_stop;
    return std::ranges::all_of(words, [&](std::string_view word) {
      const auto at = static_cast<std::size_t>(i++);
      return word == (at < tokens.size() ? std::string_view(tokens[at].word) : ";");
    });
  };
  if (reads(0, {"if", "not", "exists"})) return "IF NOT EXISTS";
  if (reads(0, {"by", "name"})) return "BY NAME";
  if (reads(0, {"replace", "where"})) return "REPLACE WHERE";
  // A table may be called "directory", so the path must follow.
  const bool is_at_path =
      stop < std::ssize(tokens) && tokens[static_cast<std::size_t>(stop)].word.starts_with('\'');
  if ((is_at_path && reads(-2, {"into", "directory"})) || reads(-2, {"into", "local", "directory"}))
    return "INSERT OVERWRITE DIRECTORY";
  if (reads(-1, {";", "from"})) return "a statement that starts with FROM";
  return std::nullopt;
}

}  // namespace revenant::model::sql
