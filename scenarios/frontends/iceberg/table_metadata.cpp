#include "scenarios/frontends/iceberg/table_metadata.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/storage/core/paths.h"

namespace revenant::scenarios::iceberg {
namespace {

using faults::Json;

/// A requirement that one key of the metadata has a value.
struct KeyRequirement {
  std::string_view type;
  const char* asked;
  const char* kept;
};

constexpr auto kKeyRequirements = std::to_array<KeyRequirement>({
    {"assert-table-uuid", "uuid", "table-uuid"},
    {"assert-last-assigned-field-id", "last-assigned-field-id", "last-column-id"},
    {"assert-current-schema-id", "current-schema-id", "current-schema-id"},
    {"assert-last-assigned-partition-id", "last-assigned-partition-id", "last-partition-id"},
    {"assert-default-spec-id", "default-spec-id", "default-spec-id"},
    {"assert-default-sort-order-id", "default-sort-order-id", "default-sort-order-id"},
});

Json given_or(const Json& request, const char* key, const Json& usual) {
  return request.contains(key) && !request[key].is_null() ? request[key] : usual;
}

}  // namespace

Json new_table(const Json& request, const std::string& uuid, const std::string& usual_location,
               std::int64_t now) {
  Json properties = given_or(request, "properties", Json::object());
  const std::string version = properties.value("format-version", "2");
  properties.erase("format-version");
  const Json no_fields{{"fields", Json::array()}};
  return updated(
      nullptr,
      {{{"action", "assign-uuid"}, {"uuid", uuid}},
       {{"action", "upgrade-format-version"}, {"format-version", Json::parse(version)}},
       {{"action", "add-schema"}, {"schema", request.at("schema")}},
       {{"action", "set-current-schema"}, {"schema-id", -1}},
       {{"action", "add-spec"}, {"spec", given_or(request, "partition-spec", no_fields)}},
       {{"action", "set-default-spec"}, {"spec-id", -1}},
       {{"action", "add-sort-order"}, {"sort-order", given_or(request, "write-order", no_fields)}},
       {{"action", "set-default-sort-order"}, {"sort-order-id", -1}},
       {{"action", "set-location"}, {"location", given_or(request, "location", usual_location)}},
       {{"action", "set-properties"}, {"updates", properties}}},
      now);
}

bool holds(const Json& requirement, const Json& metadata) {
  const std::string type = requirement.at("type");
  if (type == "assert-create" || metadata.is_null()) return metadata.is_null();
  if (type == "assert-ref-snapshot-id") {
    const Json ref =
        metadata.at("refs").value(requirement.at("ref").get<std::string>(), Json::object());
    return ref.value("snapshot-id", Json()) == requirement.value("snapshot-id", Json());
  }
  const auto* known = std::ranges::find(kKeyRequirements, type, &KeyRequirement::type);
  if (known == kKeyRequirements.end())
    throw UpdateRefusal{400, "There is no requirement " + type + '.'};
  return requirement.at(known->asked) == metadata.at(known->kept);
}

// A file's name starts with its version.
Json table_entry(const Json& earlier, Json metadata) {
  constexpr std::size_t kVersionsLogged = 100;
  int version = 0;
  if (!earlier.empty()) {
    const std::string location = earlier.at("metadata-location");
    version = std::stoi(std::string(sim::name_of(location))) + 1;
    Json& log = metadata.at("metadata-log");
    log.push_back({{"timestamp-ms", earlier.at("metadata").at("last-updated-ms")},
                   {"metadata-file", location}});
    if (log.size() > kVersionsLogged) log.erase(log.begin());
  }
  const std::string location =
      fmt::format("{}/metadata/{:05}-{}.metadata.json", metadata.at("location").get<std::string>(),
                  version, metadata.at("table-uuid").get<std::string>());
  return {{"metadata-location", location}, {"metadata", std::move(metadata)}};
}

}  // namespace revenant::scenarios::iceberg
