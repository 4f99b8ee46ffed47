#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "faults/input/json_document.h"
#include "sim/kernel/hash.h"

namespace revenant::faults {

/// The bytes of a file of at most `most_mebibytes`. Throws `BadInput` with the path and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Each of `paths`, and for a folder its JSON files by name: at any depth if it `descends`. A
/// folder without one is refused, as holding no `what`.
[[nodiscard]] std::vector<std::string> json_files_in(const std::vector<std::string>& paths,
                                                     std::string_view what, bool descends);

/// A result that this program has stored, as UTF-8 or with a byte-order mark.
[[nodiscard]] std::unique_ptr<JsonDocument> read_json_file(const std::filesystem::path& path);

/// 0 for a file that cannot be read. It goes block by block, since the executable is larger than
/// all that a sweep holds.
[[nodiscard]] inline std::uint64_t hash_of_file(const std::filesystem::path& path) {
  constexpr std::streamsize kBlockBytes = 65'536;
  std::ifstream file(path, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  std::uint64_t hash = 0;
  while (file.read(block.data(), kBlockBytes).gcount() > 0)
    hash = sim::mix(hash, sim::hash_bytes({block.data(), static_cast<std::size_t>(file.gcount())}));
  return hash;
}

}  // namespace revenant::faults
