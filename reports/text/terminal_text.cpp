#include "reports/text/terminal_text.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

namespace revenant::reports {
namespace {

/// The code of an embedding, override or isolate, which would reorder the text after it; else zero.
unsigned direction_control_at(std::string_view text) {
  if (text.size() < 3 || text[0] != '\xe2') return 0;
  const auto bits = [&](std::size_t i) { return static_cast<unsigned char>(text[i]) & 0x3fU; };
  const unsigned code = 0x2000U | (bits(1) << 6U) | bits(2);
  return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ? code : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool is_c1 = byte == 0xc2 && i + 1 < text.size() &&
                       (static_cast<unsigned char>(text[i + 1]) & 0xe0U) == 0x80;
    if (const unsigned code = direction_control_at(text.substr(i)); code != 0) {
      safe += fmt::format("\\u{:04x}", code);
      i += 2;
    } else if (is_c1) {
      safe += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++i]));
    } else if ((byte < ' ' && byte != '\n') || byte == 0x7f) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=.,:/@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  // Control characters are escaped here, or `printable` would change the word's meaning.
  const bool has_controls = printable(word) != word || word.find('\n') != std::string_view::npos;
  std::string quoted = has_controls ? "$'" : "'";
  for (const char letter : word) {
    if (has_controls && !is_plain(letter) && letter != ' ') {
      quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    } else {
      quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
  }
  return quoted + '\'';
}

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string labelled_list(std::string_view label, const std::vector<std::string>& items) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  std::string line = fmt::format("  {:<10}", label);
  const std::size_t margin = line.size();
  for (const std::string& item : items) {
    if (line.size() > margin && line.size() + item.size() + 2 > kWidth) {
      text += line + '\n';
      line.assign(margin, ' ');
    }
    line += ' ' + item + (&item == &items.back() ? "" : ",");
  }
  return items.empty() ? "" : text + line + '\n';
}

std::string hanging(std::string_view text, std::string_view margin) {
  std::string indented;
  for (const char letter : text) {
    indented += letter;
    if (letter == '\n') indented += margin;
  }
  return indented;
}

}  // namespace revenant::reports
