#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The log of a snapshot table. Its entries are numbered from 0 without gaps, and the table is the
/// files that they name and have not replaced.
namespace revenant::model {

enum class LogVersion : std::uint64_t {};

[[nodiscard]] constexpr LogVersion after(LogVersion version) {
  return LogVersion{static_cast<std::uint64_t>(version) + 1};
}

struct LoggedFile {
  std::string path;
  std::size_t size = 0;
};

/// How one job ended. An abort names no file.
struct LogEntry {
  std::string job;
  bool commits = false;
  std::vector<LoggedFile> files{};
  std::vector<std::string> replaced{};  ///< The files that leave the table.
};

[[nodiscard]] std::string log_entry_path(std::string_view directory, LogVersion version);

[[nodiscard]] std::string encode_log_entry(const LogEntry& entry);
[[nodiscard]] std::optional<LogEntry> decode_log_entry(std::string_view text);

}  // namespace revenant::model
