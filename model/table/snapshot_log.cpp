#include "model/table/snapshot_log.h"

#include <charconv>

#include <fmt/format.h>

#include "model/table/reader_rule.h"

namespace revenant::model {

std::string log_entry_path(std::string_view directory, LogVersion version) {
  return fmt::format("{}{}{:020}", directory, kRecordFolder, static_cast<std::uint64_t>(version));
}

// Line breaks can be separators because table directories escape them.
std::string encode_log_entry(const LogEntry& entry) {
  std::string text = fmt::format("{} {}\n", entry.commits ? "commit" : "abort", entry.job);
  for (const auto& [path, size] : entry.files) text += fmt::format("{} {}\n", size, path);
  for (const std::string& path : entry.replaced) text += fmt::format("replaces {}\n", path);
  return text;
}

std::optional<LogEntry> decode_log_entry(std::string_view text) {
  std::optional<LogEntry> entry;
  while (!text.empty()) {
    const std::size_t space = text.find(' ');
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos || space > end) return std::nullopt;
    const std::string_view word = text.substr(0, space);
    std::string rest(text.substr(space + 1, end - space - 1));
    text.remove_prefix(end + 1);
    std::size_t size = 0;
    if (!entry && (word == "commit" || word == "abort")) {
      entry = {std::move(rest), word == "commit"};
    } else if (entry && word == "replaces") {
      entry->replaced.push_back(std::move(rest));
    } else if (entry && std::from_chars(word.begin(), word.end(), size).ec == std::errc{}) {
      entry->files.push_back({std::move(rest), size});
    } else {
      return std::nullopt;
    }
  }
  return entry;
}

}  // namespace revenant::model
