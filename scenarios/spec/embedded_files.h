#pragma once

#include <cstring>
#include <string_view>
#include <vector>

namespace revenant::scenarios {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The files at a symbol of embedded_files.cmake. It has, for each, the name, a null byte, the size
/// as an `int` and the bytes; then a null byte.
[[nodiscard]] inline std::vector<EmbeddedFile> embedded_files(const char* symbol) {
  std::vector<EmbeddedFile> files;
  for (const char* name = symbol; *name != '\0';) {
    const char* bytes = name + std::strlen(name) + 1 + sizeof(int);
    unsigned size = 0;
    std::memcpy(&size, bytes - sizeof size, sizeof size);
    files.push_back({name, {bytes, size}});
    name = bytes + size;
  }
  return files;
}

}  // namespace revenant::scenarios
