#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "model/table/layout.h"

namespace revenant::model {

struct PartitionFile {
  Bucket partition{};
  std::string location;  ///< Within the relation's directory.
  RelationVersion version{};
  std::uint64_t rows = 0;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;  ///< XXH3, 64 bits.

  /// The entry for a whole file, or why `content` is none of a table with this `schema`.
  [[nodiscard]] static tl::expected<PartitionFile, std::string_view> of(Bucket partition,
                                                                        std::string location,
                                                                        RelationVersion version,
                                                                        std::string_view content,
                                                                        const Schema& schema);

  /// How content of this size and hash differs from it, as in "is truncated: …"; or nothing.
  [[nodiscard]] std::string flaw_in(std::uint64_t size, std::uint64_t hash) const;

  friend bool operator==(const PartitionFile&, const PartitionFile&) = default;
};

/// All that it takes to read one version of a relation. docs/relations.md gives its format.
struct Manifest {
  std::string name;
  Schema schema;
  Relation relation;
  std::vector<PartitionFile> files{};  ///< By rising partition. One without rows has no file.

  /// Null for a partition without rows.
  [[nodiscard]] const PartitionFile* file_of(Bucket partition) const;
  [[nodiscard]] std::string path_of(const PartitionFile& file) const {
    return directory_of(name) + '/' + file.location;
  }
};

using SharedManifest = std::shared_ptr<const Manifest>;

inline constexpr std::string_view kManifestName = "/manifest.json";

[[nodiscard]] inline std::string manifest_path(std::string_view relation) {
  return directory_of(relation) + std::string(kManifestName);
}

[[nodiscard]] constexpr bool is_manifest(std::string_view path) {
  return path.ends_with(kManifestName);
}

/// Where an ingest writes the files of that version.
[[nodiscard]] std::string version_directory(std::string_view relation, RelationVersion version);

[[nodiscard]] std::string encode_manifest(const Manifest& manifest);

/// The error goes after the manifest's name, as in "is truncated".
[[nodiscard]] tl::expected<Manifest, std::string> decode_manifest(std::string_view text);

/// The files and the manifest of the relation `table`, if it holds `rows`.
[[nodiscard]] std::vector<DataFile> lay_out_relation(const TableInfo& table, const Page& rows);

}  // namespace revenant::model
