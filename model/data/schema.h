#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace revenant::model {

enum class Type : std::uint8_t { bigint, float8, text, boolean, date, timestamp };

inline constexpr std::array<std::string_view, 6> kTypeNames{"bigint",  "double", "text",
                                                            "boolean", "date",   "timestamp"};

/// PostgreSQL's limit, which its COPY format shares.
inline constexpr std::size_t kMostColumns = 1600;

[[nodiscard]] constexpr std::string_view name_of(Type type) {
  return kTypeNames.at(static_cast<std::size_t>(type));
}

[[nodiscard]] constexpr bool is_numeric(Type type) {
  return type == Type::bigint || type == Type::float8;
}

struct Field {
  std::string name;
  Type type = Type::text;
  friend bool operator==(const Field&, const Field&) = default;
};

using Schema = std::vector<Field>;

[[nodiscard]] std::vector<std::string> names_of(const Schema& schema);

/// The position of `name`: an exact match, or else the only one that differs just in letter case
/// and in spaces for underscores.
[[nodiscard]] std::optional<std::size_t> find_name(const std::vector<std::string>& names,
                                                   std::string_view name);

/// Every position that `find_name` would consider: the exact matches, or else the near ones.
[[nodiscard]] std::vector<std::size_t> matches_of(const std::vector<std::string>& names,
                                                  std::string_view name);

/// The fields at `positions`.
[[nodiscard]] Schema fields_at(const Schema& schema, const std::vector<std::size_t>& positions);

/// With ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace revenant::model
