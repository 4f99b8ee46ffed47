#pragma once

#include <string>

#include "model/data/input_error.h"

namespace revenant::model {

/// A file's bytes are not text in the encoding that was assumed for lack of a byte-order mark.
class EncodingError : public InputError {
 public:
  using InputError::InputError;
};

/// Turns a text file into UTF-8 without a byte-order mark. Its encoding is the one that such a mark
/// names, or else `encoding`, which is any name that iconv knows. Throws `EncodingError` with the
/// line.
[[nodiscard]] std::string to_utf8(std::string bytes, std::string encoding = "UTF-8");

}  // namespace revenant::model
