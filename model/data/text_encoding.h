#pragma once

#include <string>

namespace revenant::model {

/// Turns a text file into UTF-8 without a byte order mark. It may be UTF-8, UTF-16 or, failing
/// those, Windows-1252 (which covers Latin-1). Throws `InputError` if it is not text.
[[nodiscard]] std::string to_utf8(std::string bytes);

}  // namespace revenant::model
