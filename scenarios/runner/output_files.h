#pragma once

#include <filesystem>
#include <string>

/// These throw `BadInput` with the path and the cause.
namespace revenant::scenarios {

/// Finds out early that `folder` could not be made or written. It makes nothing.
void check_writable(const std::filesystem::path& folder);

/// Writes the whole file or nothing, and makes its folder.
void write_atomically(const std::filesystem::path& path, const std::string& content);

/// Saves `content` as `stem`.json in `folder`, or as `stem`-2.json and so on if a different file
/// has that name. Returns the path.
std::filesystem::path save_case(const std::filesystem::path& folder, const std::string& stem,
                                const std::string& content);

}  // namespace revenant::scenarios
