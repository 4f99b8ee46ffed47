#pragma once

#include <string_view>

/// What the reader of a directory table reads.
namespace revenant::model {

/// Whether `path` lies under `directory`, with no part below that starting with "_" or ".".
[[nodiscard]] constexpr bool is_visible(std::string_view directory, std::string_view path) {
  if (!path.starts_with(directory)) return false;
  path.remove_prefix(directory.size());
  return path.starts_with('/') && path.find("/_") == std::string_view::npos &&
         path.find("/.") == std::string_view::npos;
}

/// Where in a table a committer may leave the record of a job's outcome for good.
inline constexpr std::string_view kSuccessMarker = "/_SUCCESS";
inline constexpr std::string_view kRecordFolder = "/_commits/";

[[nodiscard]] constexpr bool is_outcome_record(std::string_view directory, std::string_view path) {
  if (!path.starts_with(directory)) return false;
  path.remove_prefix(directory.size());
  return path == kSuccessMarker || path.starts_with(kRecordFolder);
}

}  // namespace revenant::model
