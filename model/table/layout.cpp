#include "model/table/layout.h"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/core.h>
#include <xxhash.h>

#include "model/data/copy_format.h"
#include "model/data/input_error.h"
#include "model/data/percent_encoding.h"
#include "model/data/sql_text.h"

namespace revenant::model {
namespace {

constexpr std::string_view kBucketMark = "-bucket-";

std::uint64_t hash_cell(const Column& column, std::size_t row, std::uint64_t seed) {
  if (column.type() == Type::text)
    return XXH3_64bits_withSeed(column.text(row).data(), column.text(row).size(), seed);
  const std::int64_t word = column.key_bits(row);
  return XXH3_64bits_withSeed(&word, sizeof word, seed);
}

/// As Hive's `FileUtils.escapePathName`.
std::string escaped_for_hive(std::string_view text) {
  constexpr std::string_view kSpecial = "\"#%'*/:=?\\{[]^\x7f";
  return percent_encoded_if(text, [&](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           kSpecial.find(letter) != std::string_view::npos;
  });
}

Place place_of(const TableInfo& table, const Page& rows, RowIndex row, Bucket bucket) {
  Place place{{}, bucket};
  for (const std::size_t position : table.layout.partitioned_by) {
    const Value value = rows.columns[position].value(row);
    place.partition += partition_level(table.schema[position], value);
    if (passes_for_null(value))
      place.spelling +=
          fmt::format("{}{}", std::get<std::string>(value).empty() ? 'e' : 'd', position);
  }
  return place;
}

}  // namespace

std::string directory_of(std::string_view name) {
  return std::string(kWarehouse) + escape_path_component(name);
}

std::string escape_path_component(std::string_view name) {
  bool is_first = true;
  return percent_encoded_if(name, [&](char letter) {
    const bool hides = std::exchange(is_first, false) && (letter == '.' || letter == '_');
    return hides || static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' || letter == '/' ||
           letter == '\\' || letter == '%';
  });
}

TableInfo relation_table(const std::string& name, Schema schema, Relation relation) {
  const Partitioning& partitioning = relation.partitioning;
  Layout layout{
      partitioning.function == Partitioning::Function::hash ? partitioning.columns : Channels{},
      partitioning.count};
  return {name, directory_of(name), std::move(schema), std::move(layout), std::move(relation)};
}

std::vector<Bucket> buckets_of(const Page& rows, const Channels& keys, std::uint32_t buckets) {
  std::vector<std::uint64_t> hashes(rows.rows);
  for (const std::size_t key : keys) {
    for (std::size_t row = 0; row < rows.rows; ++row)
      hashes[row] = hash_cell(rows.columns[key], row, hashes[row]);
  }
  std::vector<Bucket> found(rows.rows);
  for (std::size_t row = 0; row < rows.rows; ++row)
    found[row] = static_cast<Bucket>(hashes[row] % buckets);
  return found;
}

bool passes_for_null(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && (text->empty() || *text == kDefaultPartition);
}

std::string partition_level(const Field& column, const Value& value) {
  const std::string text = is_null(value) ? "" : cast_to_text(column.type, value);
  // Hive would leave these as they are, and hide the rows. Stored cases may have such a column.
  std::string name = escaped_for_hive(lower_case(column.name));
  if (name.starts_with('_') || name.starts_with('.'))
    name = escape_path_component(name.substr(0, 1)) + name.substr(1);
  return fmt::format("{}={}/", name,
                     text.empty() ? std::string(kDefaultPartition) : escaped_for_hive(text));
}

std::map<Place, std::vector<RowIndex>> rows_by_place(const TableInfo& table, const Page& rows) {
  const Layout& layout = table.layout;
  const std::vector<Bucket> buckets = buckets_of(rows, layout.bucketed_by, layout.buckets);
  std::map<Place, std::vector<RowIndex>> places;
  for (RowIndex row = 0; row < rows.rows; ++row)
    places[place_of(table, rows, row, buckets[row])].push_back(row);
  if (layout.sorted_by.empty()) return places;
  for (auto& [place, members] : places) {
    std::ranges::stable_sort(members, [&](RowIndex left, RowIndex right) {
      return rows.compare(layout.sorted_by, left, rows, right) < 0;
    });
  }
  return places;
}

void check_partition_count(const TableInfo& table, const Page& rows) {
  std::set<std::string> partitions;
  for (RowIndex row = 0; !table.layout.partitioned_by.empty() && row < rows.rows; ++row) {
    partitions.insert(place_of(table, rows, row, {}).partition);
    if (partitions.size() > kMostPartitions)
      throw InputError("\"{}\" would have more than {} partitions, which is the limit", table.name,
                       kMostPartitions);
  }
}

std::string bucket_suffix(Bucket bucket) {
  return fmt::format("{}{}", kBucketMark, static_cast<std::uint32_t>(bucket));
}

// A name starts with the file's number, so a listing meets each bucket's files far apart.
std::vector<DataFile> lay_out(const TableInfo& table, const Page& rows,
                              std::size_t files_per_bucket) {
  std::vector<DataFile> files;
  for (const auto& [place, members] : rows_by_place(table, rows)) {
    const std::size_t share = (members.size() + files_per_bucket - 1) / files_per_bucket;
    for (std::size_t first = 0; first < members.size(); first += share) {
      const auto part = std::span(members).subspan(first, std::min(share, members.size() - first));
      files.push_back({fmt::format("{}/{}part-{}{}{}", table.directory, place.partition,
                                   first / share, place.spelling, bucket_suffix(place.bucket)),
                       encode_copy_file(rows.select(part))});
    }
  }
  return files;
}

std::optional<Bucket> bucket_of_file(std::string_view path) {
  const auto mark = path.rfind(kBucketMark);
  if (mark == std::string_view::npos) return std::nullopt;
  std::uint32_t bucket = 0;
  const char* const end = path.data() + path.size();
  const auto [rest, error] = std::from_chars(path.data() + mark + kBucketMark.size(), end, bucket);
  return error == std::errc{} && rest == end ? std::optional(Bucket{bucket}) : std::nullopt;
}

}  // namespace revenant::model
