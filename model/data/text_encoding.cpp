#include "model/data/text_encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>

#include <iconv.h>

namespace revenant::model {

std::string to_utf8(std::string bytes, std::string encoding) {
  if (bytes.starts_with("\xef\xbb\xbf")) encoding = "UTF-8";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) encoding = "UTF-16";
  if (const std::string start = bytes.substr(0, 4);
      start == std::string("\xff\xfe\0\0", 4) || start == std::string("\0\0\xfe\xff", 4))
    encoding = "UTF-32";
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
  const std::string_view good = std::string_view(text).substr(0, text.find('\0'));
  if (input_left > 0 || good.size() < text.size())
    throw EncodingError("line {}: {}this is not {} text", 1 + std::ranges::count(good, '\n'),
                        good.size() < text.size() ? "there is a NUL character, so " : "", encoding);
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

}  // namespace revenant::model
