#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "faults/input/bad_input.h"
#include "scenarios/campaign/output_kind.h"

/// These throw `BadInput` with the path and the cause.
namespace revenant::scenarios {

/// Finds out early that `folder` could not be made or written. It makes nothing.
void check_writable(const std::filesystem::path& folder);

/// Refuses a file at `path` that is read-only, or that is neither empty nor of this `kind`.
void check_replaceable(const std::filesystem::path& path, const OutputKind& kind);

/// Writes the whole file or nothing, and makes its folder. It follows a symbolic link, and replaces
/// only what `check_replaceable` allows, whose owner and mode it keeps. A file that may be the
/// user's is copied first, and the copy's path returned.
std::optional<std::filesystem::path> write_output(const std::filesystem::path& path,
                                                  const OutputKind& kind,
                                                  const std::string& content);

/// Saves `content` as `stem`.json in `folder`, or as `stem`-2.json and so on if a different file
/// has that name. Returns the path.
std::filesystem::path save_case(const std::filesystem::path& folder, const std::string& stem,
                                const std::string& content);

/// Runs `write`, and notes in `report` if it fails. Results are printed even so, and nothing that
/// was found is lost.
template <class Report>
void noting_failure(Report& report, const std::function<void()>& write) {
  try {
    write();
  } catch (const faults::BadInput& error) {
    report.notes.push_back(std::string("✗ ") + error.what());
    report.files_unwritten = true;
  }
}

}  // namespace revenant::scenarios
