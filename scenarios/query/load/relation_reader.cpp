#include "scenarios/query/load/relation_reader.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "faults/input/read_file.h"
#include "model/csv/reader.h"
#include "model/data/copy_format.h"
#include "model/table/manifest.h"
#include "sim/kernel/ids.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLargestManifestMebibytes = 16;
constexpr std::size_t kLargestRelationMebibytes = 1024;

std::vector<model::Value> read_bounds(const faults::JsonValue& list, model::Type type) {
  std::vector<model::Value> bounds;
  for (const faults::JsonValue& item : list.items()) {
    model::Value bound = read_cell(item, type);
    if (model::is_null(bound)) item.refuse("a bound cannot be null");
    if (!bounds.empty() && model::compare(bounds.back(), bound) > 0)
      item.refuse("this is below the bound before it");
    bounds.push_back(std::move(bound));
  }
  if (std::ssize(bounds) >= model::kMostBuckets)
    list.refuse("a relation has at most {} partitions", model::kMostBuckets);
  return bounds;
}

void read_ranges(const faults::JsonValue& object, const model::Schema& schema,
                 const model::Page* rows, model::Partitioning& into) {
  if (into.columns.size() != 1) object.at("range").refuse("ranges are of one column");
  const std::size_t column = into.columns.front();
  const auto bounds = object.find("bounds");
  if (!bounds) {
    if (rows == nullptr)
      object.refuse(R"(the ranges of a table that a statement writes need "bounds")");
    into.bounds = model::even_bounds(rows->columns[column], rows->rows, into.count);
    return;
  }
  into.bounds = read_bounds(*bounds, schema[column].type);
  const auto needed = static_cast<std::uint32_t>(into.bounds.size() + 1);
  if (!object.find("partitions")) into.count = needed;
  if (into.count < needed)
    bounds->refuse("these need {} partitions, and there are {}", needed, into.count);
}

std::string read_object(const faults::JsonValue& key, std::string_view what,
                        const std::filesystem::path& path, std::size_t most_mebibytes) {
  if (std::error_code error; !std::filesystem::exists(path, error) && !error)
    key.refuse("the {} {} is missing", what, path.string());
  try {
    return faults::read_file(path, most_mebibytes);
  } catch (const faults::BadInput& error) {
    key.refuse(error.what());
  }
}

/// The rows of a partition, or how it is not what its manifest says.
tl::expected<model::Page, std::string> rows_of_partition(const model::Manifest& manifest,
                                                         const model::PartitionFile& file,
                                                         const sim::Bytes& content) {
  if (std::string flaw = file.flaw_in(content.size(), content.hash()); !flaw.empty())
    return tl::unexpected(std::move(flaw));
  auto page = model::decode_copy_file(content.view(), manifest.schema);
  if (!page) return tl::unexpected(fmt::format("is corrupt: {}", page.error()));
  if (page->rows != file.rows)
    return tl::unexpected(
        fmt::format("is corrupt: it has {} rows, and not {}", page->rows, file.rows));
  return std::move(*page);
}

}  // namespace

model::Partitioning read_partitioning(const faults::JsonValue& object,
                                      faults::JsonValue::Names other_keys,
                                      const model::Schema& schema, double bytes,
                                      const model::Page* rows) {
  using enum model::Partitioning::Function;
  const auto hashed = object.find("hash");
  const auto ranged = object.find("range");
  const auto dealt = object.find("round_robin");
  other_keys.insert(other_keys.end(), {"hash", "range", "round_robin", "partitions"});
  if (!hashed && !dealt) other_keys.emplace_back("bounds");
  object.allow_only(other_keys);
  if ((hashed ? 1 : 0) + (ranged ? 1 : 0) + (dealt && dealt->boolean() ? 1 : 0) != 1)
    object.refuse(
        R"(a relation needs exactly one of "hash": COLUMNS, "range": COLUMN and "round_robin": true)");

  model::Partitioning partitioning{round_robin, model::partition_count_for(bytes),
                                   read_columns(hashed ? hashed : ranged, schema)};
  if (const auto count = object.find("partitions"))
    partitioning.count = static_cast<std::uint32_t>(count->integer(1, model::kMostBuckets));
  if (hashed) {
    partitioning.function = hash;
    if (partitioning.columns.empty()) hashed->refuse("name at least one column");
  } else if (ranged) {
    partitioning.function = range;
    read_ranges(object, schema, rows, partitioning);
  }
  return partitioning;
}

faults::Json partitioning_to_json(const model::TableInfo& relation) {
  const auto& [function, count, columns, bounds] = relation.relation.value().partitioning;
  faults::Json json{{"partitions", count}};
  json[std::string(model::kFunctionNames.at(sim::raw(function)))] =
      columns.empty() ? faults::Json(true)
                      : faults::Json(names_of(fields_at(relation.schema, columns)));
  if (function == model::Partitioning::Function::range) json["bounds"] = faults::Json::array();
  for (const model::Value& bound : bounds)
    json["bounds"].push_back(cell_of(bound, relation.schema[columns.front()].type));
  return json;
}

AttachedRelation attach_relation(const faults::JsonValue& path,
                                 const std::filesystem::path& folder) {
  const std::filesystem::path place = folder / path.text();
  const auto manifest =
      model::decode_manifest(read_object(path, "manifest", place, kLargestManifestMebibytes));
  if (!manifest) path.refuse("the manifest {} {}", place.string(), manifest.error());
  AttachedRelation attached{{manifest->schema, model::Page::empty(manifest->schema)},
                            manifest->relation.partitioning,
                            {place}};
  std::uint64_t room = kLargestRelationMebibytes << 20U;
  for (const model::PartitionFile& file : manifest->files) {
    if (file.bytes > room) path.refuse("a relation has at most {} MiB", kLargestRelationMebibytes);
    room -= file.bytes;
  }
  for (const model::PartitionFile& file : manifest->files) {
    const auto& location = attached.files.emplace_back(place.parent_path() / file.location);
    const auto page = rows_of_partition(
        *manifest, file,
        sim::Bytes(read_object(path, "partition", location, kLargestRelationMebibytes)));
    if (!page) path.refuse("the partition {} {}", location.string(), page.error());
    attached.content.data.add_range(*page, 0, page->rows);
    if (attached.content.data.rows > model::kMostRows)
      path.refuse("a table has at most {} rows", model::kMostRows);
  }
  return attached;
}

Damage read_damage(const faults::JsonValue& step, const LoadedTable& table) {
  step.allow_only({"damage", "partition", "as"});
  std::vector<model::DataFile> files = lay_out_relation(table.info, table.content.data);
  auto file = std::prev(files.end());
  const auto partition = step.find("partition");
  if (partition) {
    const auto bucket =
        static_cast<model::Bucket>(partition->integer(0, table.info.layout.buckets - 1));
    file = std::ranges::find_if(files, [&](const model::DataFile& each) {
      return model::bucket_of_file(each.path) == bucket;
    });
    if (file == files.end()) partition->refuse("this partition has no rows, and so no file");
  }
  std::string& content = file->content;
  const std::string_view count_key = R"("partitions": )";
  switch (step.at("as").one_of("damage", std::array{"missing", "truncated", "corrupt"})) {
    case 0: return {table.info.name, file->path};
    case 1:
      // Postgres would take a partition that ends after its header for an empty one.
      content.resize(partition ? model::kCopyHeader.size() : content.size() / 2);
      break;
    default:
      // One bit, of the last value or of the number of partitions.
      content[partition ? content.size() - 3 : content.find(count_key) + count_key.size()] ^= 1;
  }
  return {table.info.name, file->path, sim::Bytes(std::move(content))};
}

}  // namespace revenant::scenarios
