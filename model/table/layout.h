#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/data/page.h"

namespace revenant::model {

enum class Bucket : std::uint32_t {};

/// How a table's rows are spread over its files. A table that is not bucketed has one bucket.
struct Layout {
  std::vector<std::size_t> bucketed_by{};
  std::uint32_t buckets = 1;
  std::vector<std::size_t> sorted_by{};
  std::uint32_t files_per_bucket = 1;
};

/// What the catalog knows of a table.
struct TableInfo {
  std::string name;
  Schema schema;
  Layout layout{};
};

struct DataFile {
  std::string path;
  Bucket bucket{};
  std::string content;
};

inline constexpr std::string_view kWarehouse = "warehouse/";

/// `path` as people are told it: "fleet/part-3-0".
[[nodiscard]] constexpr std::string_view short_name(std::string_view path) {
  return path.substr(path.starts_with(kWarehouse) ? kWarehouse.size() : 0);
}

/// The directory of the table `name`. Whatever would hide it or leave the warehouse is escaped.
[[nodiscard]] std::string directory_of(std::string_view name);

/// `name` as one harmless component of a path: "%2F" for "/", and so on.
[[nodiscard]] std::string escape_path_component(std::string_view name);

/// Encodes `rows` as the files of `table`. Files without rows are left out.
[[nodiscard]] std::vector<DataFile> lay_out(const TableInfo& table, const Page& rows);

/// The bucket that a data file's name states.
[[nodiscard]] std::optional<Bucket> bucket_of_file(std::string_view path);

}  // namespace revenant::model
