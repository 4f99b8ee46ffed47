#include "model/data/percent_encoding.h"

#include <charconv>
#include <cstdint>

#include <fmt/core.h>

namespace revenant::model {

std::string percent_encoded_if(std::string_view text, const std::function<bool(char)>& is_special) {
  std::string encoded;
  for (const char letter : text)
    encoded += is_special(letter) ? fmt::format("%{:02X}", static_cast<unsigned char>(letter))
                                  : std::string(1, letter);
  return encoded;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  constexpr std::string_view kUnreserved =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
  return percent_encoded_if(text, [&](char letter) {
    return kUnreserved.find(letter) == std::string_view::npos &&
           kept.find(letter) == std::string_view::npos;
  });
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view digits = text.substr(i + 1, 2);
    std::uint8_t byte = 0;
    const bool is_escape =
        text[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

}  // namespace revenant::model
