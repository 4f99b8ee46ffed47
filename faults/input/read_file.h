#pragma once

#include <filesystem>
#include <string>

#include "faults/input/json_document.h"

namespace revenant::faults {

/// The bytes of a file of at most `most_mebibytes`. Throws `BadInput` with the path and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Each of `paths`, and for a folder its JSON files by name: at any depth if it `descends`. A
/// folder without one is refused, as holding no `what`.
[[nodiscard]] std::vector<std::string> json_files_in(const std::vector<std::string>& paths,
                                                     std::string_view what, bool descends);

/// A result that this program has stored, in any encoding that a shell may have given it.
[[nodiscard]] std::unique_ptr<JsonDocument> read_json_file(const std::filesystem::path& path);

}  // namespace revenant::faults
