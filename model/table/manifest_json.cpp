// A manifest's text. Its checksum covers its compact form with sorted keys, so that it may be
// indented anew, and no change to what it says goes unnoticed.

#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "model/data/input_error.h"
#include "model/data/value_text.h"
#include "model/table/manifest.h"

namespace revenant::model {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t kManifestFormat = 1;
constexpr int kDeepestManifest = 8;

std::string hexadecimal(std::uint64_t word) { return fmt::format("{:016x}", word); }

std::string seal_of(const Json& content) {
  const std::string text = content.dump();
  return hexadecimal(XXH3_64bits(text.data(), text.size()));
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw InputError(otherwise);
}

std::uint64_t natural_at(const Json& object, const char* key, std::uint64_t most = UINT64_MAX) {
  const Json& value = object.at(key);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > most)
    throw InputError("\"{}\" is not a number from 0 to {}", key, most);
  return value.get<std::uint64_t>();
}

template <class Names>
std::size_t position_among(const Names& names, const Json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw InputError("the name {:.80} is unknown", name.dump());
  return static_cast<std::size_t>(found - names.begin());
}

Partitioning partitioning_in(const Json& json, const Schema& schema) {
  using enum Partitioning::Function;
  const Json& scheme = json.at("partitioning");
  Partitioning partitioning{
      static_cast<Partitioning::Function>(position_among(kFunctionNames, scheme.at("function"))),
      static_cast<std::uint32_t>(natural_at(json, "partitions", kMostBuckets))};
  auto& [function, count, columns, bounds] = partitioning;
  for (const Json& name : scheme.at("columns"))
    columns.push_back(position_among(names_of(schema), name));
  require(count > scheme.at("bounds").size(), "it has too few partitions");
  require(function == range
              ? columns.size() == 1
              : scheme.at("bounds").empty() && columns.empty() == (function == round_robin),
          "its function does not take those columns and bounds");
  for (const Json& text : scheme.at("bounds")) {
    auto bound = parse_value(schema[columns.front()].type, text.get<std::string>());
    require(bound && (bounds.empty() || compare(bounds.back(), *bound) <= 0),
            "its bounds are not rising values of their column");
    bounds.push_back(std::move(*bound));
  }
  return partitioning;
}

PartitionFile file_in(const Json& json, std::uint32_t partitions) {
  PartitionFile file{static_cast<Bucket>(natural_at(json, "partition", partitions - 1)),
                     json.at("location").get<std::string>(),
                     static_cast<RelationVersion>(natural_at(json, "version", UINT32_MAX)),
                     natural_at(json, "rows"), natural_at(json, "bytes")};
  const auto checksum = json.at("checksum").get<std::string>();
  std::from_chars(checksum.data(), checksum.data() + checksum.size(), file.checksum, 16);
  require(hexadecimal(file.checksum) == checksum, "a checksum is not 16 hexadecimal digits");
  require(
      !file.location.starts_with('/') && ('/' + file.location).find("/../") == std::string::npos,
      "a location is outside its folder");
  return file;
}

Manifest manifest_in(const Json& json) {
  Manifest manifest{json.at("relation").get<std::string>(), {}, {}};
  for (const Json& field : json.at("schema"))
    manifest.schema.push_back({field.at("name").get<std::string>(),
                               static_cast<Type>(position_among(kTypeNames, field.at("type")))});
  require(!manifest.schema.empty() && manifest.schema.size() <= kMostColumns,
          "it has no column, or too many");
  manifest.relation = {partitioning_in(json, manifest.schema),
                       static_cast<RelationVersion>(natural_at(json, "version", UINT32_MAX)),
                       json.at("source").get<std::string>()};
  for (const Json& entry : json.at("files")) {
    PartitionFile file = file_in(entry, manifest.relation.partitioning.count);
    require(manifest.files.empty() || manifest.files.back().partition < file.partition,
            "its files are not one for each partition, in order");
    manifest.files.push_back(std::move(file));
  }
  return manifest;
}

}  // namespace

std::string encode_manifest(const Manifest& manifest) {
  const auto& [function, count, columns, bounds] = manifest.relation.partitioning;
  Json json{{"format", kManifestFormat},
            {"relation", manifest.name},
            {"version", manifest.relation.version},
            {"source", manifest.relation.source},
            {"partitions", count},
            {"files", Json::array()}};
  for (const auto& [name, type] : manifest.schema)
    json["schema"].push_back({{"name", name}, {"type", name_of(type)}});
  Json& scheme =
      json["partitioning"] = {{"function", kFunctionNames.at(static_cast<std::size_t>(function))},
                              {"columns", names_of(fields_at(manifest.schema, columns))},
                              {"bounds", Json::array()}};
  for (const Value& bound : bounds)
    scheme["bounds"].push_back(format_value(manifest.schema[columns.front()].type, bound));
  for (const PartitionFile& file : manifest.files)
    json["files"].push_back({{"partition", file.partition},
                             {"location", file.location},
                             {"version", file.version},
                             {"rows", file.rows},
                             {"bytes", file.bytes},
                             {"checksum", hexadecimal(file.checksum)}});
  json["checksum"] = seal_of(json);
  return json.dump(1) + '\n';
}

tl::expected<Manifest, std::string> decode_manifest(std::string_view text) {
  try {
    Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
      require(depth <= kDeepestManifest, "it is nested too deep");
      return true;
    });
    if (const std::uint64_t format = natural_at(json, "format"); format > kManifestFormat)
      return tl::unexpected(fmt::format("has format {}, and this Revenant reads formats up to {}",
                                        format, kManifestFormat));
    const Json seal = json.at("checksum");
    json.erase("checksum");
    require(seal == seal_of(json), "its checksum does not match its content");
    return manifest_in(json);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size())
      return tl::unexpected(fmt::format("is truncated: it ends after {} bytes", text.size()));
    return tl::unexpected(fmt::format("is corrupt: it is not JSON at byte {}", error.byte));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    return tl::unexpected(fmt::format("is corrupt: {:.200}", cause.substr(cause.find("] ") + 2)));
  } catch (const InputError& error) {
    return tl::unexpected(fmt::format("is corrupt: {}", error.what()));
  }
}

}  // namespace revenant::model
