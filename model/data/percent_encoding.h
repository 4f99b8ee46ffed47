#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace revenant::model {

/// `text` with each byte for which `is_special` holds as "%" and two hex digits.
[[nodiscard]] std::string percent_encoded_if(std::string_view text,
                                             const std::function<bool(char)>& is_special);

/// For a URL: all but letters, digits, "-._~" and `kept` is encoded.
[[nodiscard]] std::string percent_encoded(std::string_view text, std::string_view kept = "");

/// A "%" without two hex digits after it stays as it is.
[[nodiscard]] std::string percent_decoded(std::string_view text);

}  // namespace revenant::model
