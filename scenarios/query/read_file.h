#pragma once

#include <filesystem>
#include <string>

namespace revenant::scenarios {

/// The bytes of a file of at most `most_mebibytes`. Throws `BadInput` with the path and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes);

}  // namespace revenant::scenarios
