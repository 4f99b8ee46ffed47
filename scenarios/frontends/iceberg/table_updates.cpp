// The updates of a commit. What the specification leaves open is checked as Apache Iceberg's own
// library checks it.

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scenarios/frontends/iceberg/table_metadata.h"

namespace revenant::scenarios::iceberg {
namespace {

using faults::Json;

/// Schemas, partition specs and sort orders are kept alike: in a list, of which one is current.
struct Versioned {
  std::string_view add;
  std::string_view choose;
  const char* added;   ///< The key in the update that adds one.
  const char* chosen;  ///< And in the one that chooses.
  const char* list;
  const char* id;
  const char* current;
};

constexpr auto kVersioned = std::to_array<Versioned>({
    {"add-schema", "set-current-schema", "schema", "schema-id", "schemas", "schema-id",
     "current-schema-id"},
    {"add-spec", "set-default-spec", "spec", "spec-id", "partition-specs", "spec-id",
     "default-spec-id"},
    {"add-sort-order", "set-default-sort-order", "sort-order", "sort-order-id", "sort-orders",
     "order-id", "default-sort-order-id"},
});

constexpr auto kUpdatesNotServed = std::to_array<std::string_view>(
    {"set-statistics", "remove-statistics", "set-partition-statistics",
     "remove-partition-statistics", "remove-partition-specs", "remove-schemas",
     "add-encryption-key", "remove-encryption-key"});

void require(bool is_valid, const std::string& reason) {
  if (!is_valid) throw UpdateRefusal{400, reason};
}

bool has_item(const Json& list, const char* key, const Json& value) {
  return std::ranges::any_of(list, [&](const Json& item) { return item.at(key) == value; });
}

std::int64_t highest_field_id(const Json& type) {
  std::int64_t highest = 0;
  for (const auto& member : type.items()) {
    const std::string& key = member.key();
    if (member.value().is_structured())
      highest = std::max(highest, highest_field_id(member.value()));
    if (key == "id" || key == "element-id" || key == "key-id" || key == "value-id")
      highest = std::max(highest, member.value().get<std::int64_t>());
  }
  return highest;
}

class TableUpdater {
 public:
  TableUpdater(const Json& base, std::int64_t now)
      : table(base), is_new_(base.is_null()), time_(now) {
    if (is_new_)
      table = Json::parse(
          R"({"format-version": 2, "last-sequence-number": 0, "last-column-id": 0, "last-partition-id": 999,
          "schemas": [], "partition-specs": [], "sort-orders": [], "properties": {}, "current-snapshot-id": -1,
          "refs": {}, "snapshots": [], "snapshot-log": [], "metadata-log": []})");
  }

  void apply(const Json& update) {
    const std::string action = update.at("action");
    for (const Versioned& kind : kVersioned) {
      if (action == kind.add) return add(kind, update.at(kind.added));
      if (action == kind.choose) return choose(kind, update.at(kind.chosen));
    }
    if (action == "add-snapshot") return add_snapshot(update.at("snapshot"));
    if (action == "set-snapshot-ref") return set_ref(update);
    if (action == "remove-snapshot-ref") return remove_ref(update.at("ref-name"));
    if (action == "remove-snapshots") return remove_snapshots(update.at("snapshot-ids"));
    if (action == "upgrade-format-version") return upgrade(update.at("format-version"));
    if (action == "set-properties") return table["properties"].update(update.at("updates"));
    if (action == "remove-properties") {
      for (const std::string key : update.at("removals")) table["properties"].erase(key);
    } else if (action == "assign-uuid") {
      table["table-uuid"] = update.at("uuid").get<std::string>();
    } else if (action == "set-location") {
      table["location"] = update.at("location").get<std::string>();
    } else {
      require(std::ranges::count(kUpdatesNotServed, action) > 0, "There is no such update.");
      throw UpdateRefusal{501, "the catalog's update " + action};
    }
  }

  void finish() {
    for (const char* key : {"table-uuid", "location", "current-schema-id", "default-spec-id",
                            "default-sort-order-id"})
      require(table.contains(key), fmt::format("The table has no {}.", key));
    table["last-updated-ms"] = time_;
    if (table["format-version"] != 1) return;
    Json current = Json::object();
    for (const Json& schema : table["schemas"]) {
      if (schema["schema-id"] == table["current-schema-id"]) current["schema"] = schema;
    }
    for (const Json& spec : table["partition-specs"]) {
      if (spec["spec-id"] == table["default-spec-id"]) current["partition-spec"] = spec["fields"];
    }
    table.update(current);
  }

  Json table;

 private:
  /// One that is there already keeps its id. That of the empty sort order is 0.
  void add(const Versioned& kind, Json item) {
    require(item.at("fields").is_array(), "fields is no list.");
    for (const Json& field : item["fields"])
      require(kind.add == "add-schema" || field.at("source-id") <= table["last-column-id"],
              "There is no such source-id.");
    const bool is_order = kind.add == "add-sort-order";
    std::int64_t id = is_order && !item.at("fields").empty() ? 1 : 0;
    for (const Json& known : table[kind.list]) {
      if (nlohmann::json(known["fields"]) == nlohmann::json(item.at("fields")) &&
          known.value("identifier-field-ids", Json::array()) ==
              item.value("identifier-field-ids", Json::array())) {
        last_added_[kind.id] = known[kind.id];
        return;
      }
      if (!is_order || !item["fields"].empty())
        id = std::max(id, known[kind.id].get<std::int64_t>() + 1);
    }
    last_added_[kind.id] = item[kind.id] = id;
    if (kind.add == "add-schema")
      table["last-column-id"] = std::max(table["last-column-id"], Json(highest_field_id(item)));
    if (kind.add == "add-spec") {
      for (Json& field : item["fields"]) {
        field.emplace("field-id", table["last-partition-id"].get<std::int64_t>() + 1);
        table["last-partition-id"] = std::max(table["last-partition-id"], field["field-id"]);
      }
    }
    table[kind.list].push_back(std::move(item));
  }

  void choose(const Versioned& kind, const Json& given) {
    const Json id = given == -1 ? last_added_[kind.id] : given;
    require(has_item(table[kind.list], kind.id, id),
            fmt::format("There is no {} {}.", kind.added, given.dump()));
    table[kind.current] = id;
  }

  void upgrade(int version) {
    if (version > 2) throw UpdateRefusal{501, "Iceberg's format versions above 2"};
    require(version >= (is_new_ ? 1 : table["format-version"].get<int>()),
            "A format version cannot be lowered.");
    table["format-version"] = version;
  }

  void add_snapshot(const Json& snapshot) {
    require(!has_item(table["snapshots"], "snapshot-id", snapshot.at("snapshot-id")),
            "This snapshot exists already.");
    const std::int64_t number = snapshot.value("sequence-number", std::int64_t{0});
    require(table["format-version"] == 1 ||
                number > table["last-sequence-number"].get<std::int64_t>() ||
                snapshot.value("parent-snapshot-id", Json()).is_null(),
            "The snapshot's sequence number is not above the table's last.");
    time_ = snapshot.at("timestamp-ms");
    table["last-sequence-number"] = number;
    table["snapshots"].push_back(snapshot);
  }

  void set_ref(Json ref) {
    const std::string name = ref.at("ref-name");
    const Json id = ref.at("snapshot-id");
    require(has_item(table["snapshots"], "snapshot-id", id), "There is no such snapshot.");
    require(ref.at("type") == "branch" || (ref["type"] == "tag" && name != "main"),
            "The type is wrong for this reference.");
    ref.erase("action");
    ref.erase("ref-name");
    if (std::exchange(table["refs"][name], ref) == ref || name != "main") return;
    table["current-snapshot-id"] = id;
    table["snapshot-log"].push_back({{"timestamp-ms", time_}, {"snapshot-id", id}});
  }

  void remove_ref(const std::string& name) {
    table["refs"].erase(name);
    if (name == "main") table["current-snapshot-id"] = -1;
  }

  /// The log must have no gaps, so it loses all that came before a removed snapshot too.
  void remove_snapshots(const std::vector<std::int64_t>& ids) {
    const auto is_removed = [&](const Json& item) {
      return std::ranges::count(ids, item.at("snapshot-id").get<std::int64_t>()) > 0;
    };
    std::erase_if(table["snapshots"].get_ref<Json::array_t&>(), is_removed);
    const Json refs = table["refs"];
    for (const auto& ref : refs.items()) {
      if (is_removed(ref.value())) remove_ref(ref.key());
    }
    auto& log = table["snapshot-log"].get_ref<Json::array_t&>();
    log.erase(log.begin(), std::find_if(log.rbegin(), log.rend(), is_removed).base());
  }

  bool is_new_;
  std::int64_t time_;
  Json last_added_;  ///< In this commit, by the key of its id.
};

}  // namespace

Json updated(const Json& base, const Json& updates, std::int64_t now) {
  TableUpdater updater(base, now);
  for (const Json& update : updates) updater.apply(update);
  if (updater.table != base) updater.finish();
  return std::move(updater.table);
}

}  // namespace revenant::scenarios::iceberg
