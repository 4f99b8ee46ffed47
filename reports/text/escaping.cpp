#include "reports/text/escaping.h"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include "model/data/percent_encoding.h"
#include "reports/text/terminal_text.h"

namespace revenant::reports {

std::string well_formed(std::string_view text) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  const std::string shown = printable(text);
  std::string safe;
  for (auto next = shown.begin(); next != shown.end();) {
    const auto first = next;
    const auto code = Utf8::decode(next, shown.end());
    if (!boost::locale::utf::is_valid_codepoint(code)) next = first + 1;
    const bool is_character =
        boost::locale::utf::is_valid_codepoint(code) && code != 0xfffe && code != 0xffff;
    safe += is_character ? std::string(first, next) : "\ufffd";
  }
  return safe;
}

std::string as_html(std::string_view text) {
  std::string escaped;
  for (const char letter : well_formed(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos)
      escaped += letter;
    else
      escaped += fmt::format("&#{};", static_cast<int>(letter));
  }
  return escaped;
}

std::string as_link(std::string_view path) { return model::percent_encoded(path, "/"); }

std::string as_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : well_formed(text)) {
    if (std::string_view("\\`*_[]<>|&~$#@").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string as_markdown_block(std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += fence;
  return fmt::format("{0}text\n{1}{2}{0}\n", fence, well_formed(text),
                     text.ends_with('\n') ? "" : "\n");
}

}  // namespace revenant::reports
