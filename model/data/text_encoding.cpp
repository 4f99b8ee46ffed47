#include "model/data/text_encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>

#include <iconv.h>

namespace revenant::model {

std::string to_utf8(std::string bytes, std::string encoding) {
  using namespace std::literals;
  std::string_view marked = bytes.starts_with("\xef\xbb\xbf") ? "UTF-8" : "";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) marked = "UTF-16";
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) marked = "UTF-32";
  if (!marked.empty()) encoding = marked;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(R"(unknown encoding "{:.60}"; iconv --list has the names)", encoding);
  std::string text;
  text.reserve(bytes.size());
  char* input = bytes.data();
  std::size_t input_left = bytes.size();
  // A last call without input gives out a letter that was waiting for its accent.
  for (char** source : {&input, static_cast<char**>(nullptr)}) {
    do {
      std::array<char, 16'384> block{};
      char* output = block.data();
      std::size_t room = block.size();
      errno = 0;
      iconv(converter, source, &input_left, &output, &room);
      text.append(block.data(), output);
    } while (errno == E2BIG);
  }
  iconv_close(converter);
  // iconv lets code points past U+10FFFF through.
  const auto past_unicode = std::ranges::adjacent_find(
      text, [](std::uint8_t lead, std::uint8_t next) { return lead * 256 + next >= 0xf490; });
  const auto bad = std::find(text.begin(), past_unicode, '\0');
  if (input_left > 0 || bad != text.end()) {
    const std::string what = fmt::format(
        "line {}: {}this is not {} text",
        1 + std::max(std::count(text.begin(), bad, '\n'), std::count(text.begin(), bad, '\r')),
        bad != past_unicode ? "there is a NUL character, so " : "", encoding);
    if (marked.empty()) throw EncodingError(what);
    throw InputError(what + ", although the file's byte-order mark says so");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

}  // namespace revenant::model
