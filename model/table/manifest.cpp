#include "model/table/manifest.h"

#include <algorithm>

#include <fmt/format.h>
#include <xxhash.h>

#include "model/data/copy_format.h"

namespace revenant::model {

tl::expected<PartitionFile, std::string_view> PartitionFile::of(Bucket partition,
                                                                std::string location,
                                                                RelationVersion version,
                                                                std::string_view content,
                                                                const Schema& schema) {
  PartitionFile file{partition, std::move(location), version,
                     0,         content.size(),      XXH3_64bits(content.data(), content.size())};
  for (CopyReader reader(content, schema, {}); !reader.at_end();) {
    const auto page = reader.next_page(1 << 16);
    if (!page) return tl::unexpected(page.error());
    file.rows += page->rows;
  }
  return file;
}

std::string PartitionFile::flaw_in(std::uint64_t size, std::uint64_t hash) const {
  if (size < bytes) return fmt::format("is truncated: it has {} of {} bytes", size, bytes);
  if (size == bytes && hash == checksum) return "";
  return "is corrupt: its checksum is not the one in the manifest";
}

const PartitionFile* Manifest::file_of(Bucket partition) const {
  const auto found =
      std::partition_point(files.begin(), files.end(),
                           [&](const PartitionFile& file) { return file.partition < partition; });
  return found != files.end() && found->partition == partition ? &*found : nullptr;
}

std::string version_directory(std::string_view relation, RelationVersion version) {
  return fmt::format("{}/v{}", directory_of(relation), static_cast<std::uint32_t>(version));
}

std::vector<DataFile> lay_out_relation(const TableInfo& table, const Page& rows) {
  Manifest manifest{table.name, table.schema, table.relation.value()};
  const RelationVersion version = manifest.relation.version;
  const std::vector<Bucket> partitions = partitions_of(manifest.relation.partitioning, rows);
  std::map<Bucket, std::vector<RowIndex>> members;
  for (RowIndex row = 0; row < rows.rows; ++row) members[partitions[row]].push_back(row);
  std::vector<DataFile> files;
  for (const auto& [partition, chosen] : members) {
    const DataFile& file = files.emplace_back(
        DataFile{version_directory(table.name, version) + "/part" + bucket_suffix(partition),
                 encode_copy_file(rows.select(chosen))});
    manifest.files.push_back(PartitionFile::of(partition,
                                               file.path.substr(table.directory.size() + 1),
                                               version, file.content, table.schema)
                                 .value());
  }
  files.push_back({manifest_path(table.name), encode_manifest(manifest)});
  return files;
}

}  // namespace revenant::model
