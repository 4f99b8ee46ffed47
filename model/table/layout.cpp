#include "model/table/layout.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <xxhash.h>

#include "model/data/copy_format.h"

namespace revenant::model {
namespace {

constexpr std::string_view kBucketMark = "-bucket-";

std::uint64_t hash_cell(const Column& column, std::size_t row, std::uint64_t seed) {
  if (column.type() == Type::text)
    return XXH3_64bits_withSeed(column.text(row).data(), column.text(row).size(), seed);
  const auto word = column.type() == Type::float8
                        ? std::bit_cast<std::int64_t>(canonical(column.real(row)))
                        : column.integer(row);
  return XXH3_64bits_withSeed(&word, sizeof word, seed);
}

std::vector<std::vector<RowIndex>> rows_by_bucket(const Layout& layout, const Page& rows) {
  std::vector<std::vector<RowIndex>> buckets(layout.buckets);
  for (RowIndex row = 0; row < rows.rows; ++row) {
    std::uint64_t hash = 0;
    for (const std::size_t column : layout.bucketed_by)
      hash = hash_cell(rows.columns[column], row, hash);
    buckets[hash % layout.buckets].push_back(row);
  }
  return buckets;
}

void sort_rows(std::vector<RowIndex>& order, const Layout& layout, const Page& rows) {
  std::stable_sort(order.begin(), order.end(), [&](RowIndex left, RowIndex right) {
    for (const std::size_t position : layout.sorted_by) {
      const Column& column = rows.columns[position];
      if (const int sign = compare(column.value(left), column.value(right)); sign != 0)
        return sign < 0;
    }
    return false;
  });
}

}  // namespace

std::string directory_of(std::string_view name) {
  return std::string(kWarehouse) + escape_path_component(name);
}

std::string escape_path_component(std::string_view name) {
  std::string escaped;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool hides = escaped.empty() && (letter == '.' || letter == '_');
    const bool plain =
        !hides && byte >= ' ' && byte != 0x7f && letter != '/' && letter != '\\' && letter != '%';
    escaped += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return escaped;
}

// A name starts with the file's number, so a listing meets each bucket's files far apart.
std::vector<DataFile> lay_out(const TableInfo& table, const Page& rows) {
  const Layout& layout = table.layout;
  std::vector<DataFile> files;
  std::uint32_t bucket = 0;
  for (std::vector<RowIndex>& members : rows_by_bucket(layout, rows)) {
    if (!layout.sorted_by.empty()) sort_rows(members, layout, rows);
    const std::size_t share =
        (members.size() + layout.files_per_bucket - 1) / layout.files_per_bucket;
    for (std::size_t first = 0; first < members.size(); first += share) {
      const auto part = std::span(members).subspan(first, std::min(share, members.size() - first));
      files.push_back({fmt::format("{}/part-{}{}{}", directory_of(table.name), first / share,
                                   kBucketMark, bucket),
                       Bucket{bucket}, encode_copy_file(rows.select(part))});
    }
    ++bucket;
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
