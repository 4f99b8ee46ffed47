#include "model/data/text_encoding.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>
#include <iconv.h>

#include "model/data/input_error.h"

namespace revenant::model {
namespace {

struct Conversion {
  std::string text;  ///< As far as it got.
  bool complete = false;
};

Conversion convert(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(fmt::format("this system cannot read {}; save the file as UTF-8", encoding));
  }
  Conversion result{std::string(3 * bytes.size(), '\0')};
  char* input = bytes.data();
  char* output = result.text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = result.text.size();
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  result.text.resize(result.text.size() - output_left);
  result.complete = input_left == 0;
  return result;
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

Conversion decode(std::string& bytes) {
  const bool has_pair = bytes.size() >= 2;
  if (bytes.starts_with("\xff\xfe") || (has_pair && bytes[1] == '\0'))
    return convert(bytes, "UTF-16LE");
  if (bytes.starts_with("\xfe\xff") || (has_pair && bytes[0] == '\0'))
    return convert(bytes, "UTF-16BE");
  if (is_ascii(bytes)) return {std::move(bytes), true};
  Conversion utf8 = convert(bytes, "UTF-8");
  // A file that has begun as UTF-8 is damaged, and not in another encoding.
  return utf8.complete || !is_ascii(utf8.text) ? utf8 : convert(bytes, "WINDOWS-1252");
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1f\x8b") ||
      bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError("this is a spreadsheet or an archive; save or unpack it as plain text");
  }
  auto [text, complete] = decode(bytes);
  const std::size_t good = std::min(text.find('\0'), text.size());
  if (!complete || good < text.size()) {
    const auto line =
        1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(good), '\n');
    throw InputError(fmt::format("line {}: {}", line,
                                 good < text.size()
                                     ? "a NUL character, which text cannot hold"
                                     : "this is not UTF-8, UTF-16 or Windows-1252 text"));
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return std::move(text);
}

}  // namespace revenant::model
