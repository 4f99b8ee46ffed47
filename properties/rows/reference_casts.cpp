// The reference evaluator's casts and LIKE.

#include <chrono>
#include <cmath>

#include "model/data/sql_text.h"
#include "properties/rows/reference_scalars.h"

namespace revenant::properties::reference {

std::vector<std::string> characters_of(const std::string& text) {
  std::vector<std::string> characters;
  for (const char byte : text) {
    const bool continues = (static_cast<unsigned char>(byte) >> 6U) == 2 && !characters.empty();
    (continues ? characters.back() : characters.emplace_back()) += byte;
  }
  return characters;
}

model::Value cast(const model::Value& value, model::Type from, model::Type to) {
  using model::Type;
  if (to == Type::text) return cast_to_text(from, value);
  if (from == Type::text) {
    const auto parsed = cast_from_text(to, std::get<std::string>(value));
    if (!parsed) throw QueryError{parsed.error()};
    return *parsed;
  }
  if (const auto* real = std::get_if<double>(&value)) {
    if (std::isnan(*real) || std::abs(*real) > 1e30) throw QueryError{model::kBigintOutOfRange};
    // The IEEE remainder takes a half to the even neighbour.
    return to_bigint(static_cast<__int128_t>(*real - std::remainder(*real, 1.0)));
  }
  const std::int64_t integer = std::get<std::int64_t>(value);
  switch (to) {
    case Type::float8: return static_cast<double>(integer);
    case Type::timestamp: return integer * model::kMicrosPerDay;
    case Type::date:
      return std::chrono::floor<std::chrono::days>(std::chrono::microseconds(integer)).count();
    case Type::boolean: return std::int64_t{integer == 0 ? 0 : 1};
    default: return integer;
  }
}

bool is_like(const std::string& text, const std::string& pattern, const std::string& escape) {
  const std::vector<std::string> letters = characters_of(text);
  const std::vector<std::string> steps = characters_of(pattern);
  // For each length of the text's start, whether the pattern so far matches exactly that.
  std::vector<bool> matched(letters.size() + 1);
  matched[0] = true;
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const bool escaped = *step == escape;
    if (escaped && ++step == steps.end()) throw QueryError{model::kDanglingEscape};
    const bool is_any_run = !escaped && *step == "%";
    std::vector<bool> next(matched.size());
    next[0] = is_any_run && matched[0];
    for (std::size_t length = 1; length < next.size(); ++length)
      next[length] = is_any_run ? matched[length] || next[length - 1]
                                : matched[length - 1] &&
                                      (*step == letters[length - 1] || (!escaped && *step == "_"));
    matched = std::move(next);
  }
  return matched.back();
}

}  // namespace revenant::properties::reference
