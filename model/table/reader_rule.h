#pragma once

#include <cstdint>
#include <string_view>

namespace revenant::model {

/// Which of a table's files its readers read.
enum class ReaderRule : std::uint8_t {
  directory,  ///< Those that `is_visible`.
  snapshot,   ///< Those that its log names: see snapshot_log.h.
};

/// Whether `path` lies under `directory`, with no part below that starting with "_" or ".".
/// A key that ends in a slash is no file: it marks a directory on S3.
[[nodiscard]] constexpr bool is_visible(std::string_view directory, std::string_view path) {
  if (!path.starts_with(directory)) return false;
  path.remove_prefix(directory.size());
  return path.starts_with('/') && !path.ends_with('/') &&
         path.find("/_") == std::string_view::npos && path.find("/.") == std::string_view::npos;
}

/// Where in a table a committer may leave the record of a job's outcome for good.
inline constexpr std::string_view kSuccessMarker = "/_SUCCESS";
inline constexpr std::string_view kRecordFolder = "/_commits/";

[[nodiscard]] constexpr bool is_in_record_folder(std::string_view path) {
  return path.find(kRecordFolder) != std::string_view::npos;
}

[[nodiscard]] constexpr bool is_outcome_record(std::string_view directory, std::string_view path) {
  if (!path.starts_with(directory)) return false;
  path.remove_prefix(directory.size());
  return path == kSuccessMarker || path.starts_with(kRecordFolder);
}

}  // namespace revenant::model
