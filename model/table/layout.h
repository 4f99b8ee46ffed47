#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/data/page.h"
#include "model/table/relation.h"

namespace revenant::model {

inline constexpr std::int64_t kMostBuckets = 16'384;
inline constexpr std::size_t kMostPartitions = 10'000;

/// How a table's rows are spread over its files. A table that is not bucketed has one bucket.
/// Order holds within a file. A file holds every column, those of its partition too.
struct Layout {
  Channels bucketed_by{};
  std::uint32_t buckets = 1;
  Channels sorted_by{};
  Channels partitioned_by{};
};

/// What the catalog knows of a table.
struct TableInfo {
  std::string name{};
  std::string directory{};
  Schema schema{};
  Layout layout{};
  std::optional<Relation> relation{};  ///< Then its partitions are the buckets of `layout`.

  /// A scan finds the hidden `$path` at this position, and `$bucket` at the next.
  [[nodiscard]] std::size_t path_column() const { return schema.size(); }
};

using Catalog = std::map<std::string, TableInfo>;

inline constexpr std::string_view kWarehouse = "warehouse/";

/// `path` as people are told it: "fleet/part-3-0".
[[nodiscard]] constexpr std::string_view short_name(std::string_view path) {
  return path.substr(path.starts_with(kWarehouse) ? kWarehouse.size() : 0);
}

/// The directory of the table `name`. Whatever would hide it or leave the warehouse is escaped.
[[nodiscard]] std::string directory_of(std::string_view name);

/// What a catalog knows of the relation `name`.
[[nodiscard]] TableInfo relation_table(const std::string& name, Schema schema, Relation relation);

/// `name` as one harmless component of a path: "%2F" for "/", and so on.
[[nodiscard]] std::string escape_path_component(std::string_view name);

/// The bucket of each row, by its columns `keys`. Tables and exchanges share this function, and a
/// row's bucket among n is its bucket among any multiple of n, modulo n.
[[nodiscard]] std::vector<Bucket> buckets_of(const Page& rows, const Channels& keys,
                                             std::uint32_t buckets);

/// Hive's name for NULL and for the empty text.
inline constexpr std::string_view kDefaultPartition = "__HIVE_DEFAULT_PARTITION__";

/// One level of a partition's directory, as Hive names it: "day=2024-01-31/".
[[nodiscard]] std::string partition_level(const Field& column, const Value& value);

/// Whether `value` is a text that shares its directory with NULL.
[[nodiscard]] bool passes_for_null(const Value& value);

/// Which of a table's files a row belongs in.
struct Place {
  std::string partition{};  ///< Its directory within the table: "year=2024/month=1/", or empty.
  Bucket bucket{};
  /// Tells apart the texts that share NULL's directory. Each gets files of its own, as it did in
  /// Spark before SPARK-26012.
  std::string spelling{};

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// The rows of each place, in the order of `layout.sorted_by` and otherwise as given.
[[nodiscard]] std::map<Place, std::vector<RowIndex>> rows_by_place(const TableInfo& table,
                                                                   const Page& rows);

/// Throws `InputError` if `rows` fall into more than `kMostPartitions` partitions.
void check_partition_count(const TableInfo& table, const Page& rows);

/// How the name of a file of `bucket` ends.
[[nodiscard]] std::string bucket_suffix(Bucket bucket);

/// The bucket that a data file's name states.
[[nodiscard]] std::optional<Bucket> bucket_of_file(std::string_view path);

struct DataFile {
  std::string path;
  std::string content;
};

/// Encodes `rows` as the files of `table`. Files without rows are left out.
[[nodiscard]] std::vector<DataFile> lay_out(const TableInfo& table, const Page& rows,
                                            std::size_t files_per_bucket);

}  // namespace revenant::model
