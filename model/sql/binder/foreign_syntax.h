#pragma once

#include <optional>
#include <string_view>

#include "model/sql/binder/dialect.h"

namespace revenant::model::sql {

/// The name of the feature of Spark's or Hive's SQL at which PostgreSQL's parser has stopped, if
/// it is one. `offset` is that of the syntax error, and `tokens` are those of the rewritten text.
[[nodiscard]] std::optional<std::string_view> foreign_syntax_at(const std::vector<Token>& tokens,
                                                                int offset);

}  // namespace revenant::model::sql
