#pragma once

#include <span>

#include "scenarios/frontends/http/calendar.h"
#include "sim/hooks/operation.h"
#include "sim/storage/stores.h"

/// An Iceberg catalog, as a simulated service. It keeps each table's metadata itself, and writes
/// nothing to the bucket.
namespace revenant::scenarios::iceberg {

/// Its entries are recorded as files, whose paths start with this: "catalog:db" and "catalog:db/t".
inline constexpr std::string_view kEntryPrefix = "catalog:";

struct CatalogReply {
  unsigned status = 200;  ///< 204 for no content; 400 and 501 have their reason in `text`.
  std::string text{};
  bool is_cut = false;  ///< Only half of it arrives.
};

/// A commit whose requirement does not hold gives `precondition_failed`, and has no effect.
struct CatalogRequest {
  /// Those from `load_table` on are about a table that should exist.
  enum class Verb : std::uint8_t {
    list_namespaces,
    create_namespace,
    load_namespace,
    drop_namespace,
    list_tables,
    create_table,
    load_table,
    commit,
    drop_table,
  };
  static constexpr sim::Operation kOperation{"catalog.load",
                                             sim::Operation::kStore | sim::Operation::kReadsBody};
  using Reply = CatalogReply;

  /// The levels of `space` are joined by the byte 0x1f, as in the protocol.
  CatalogRequest(Verb its_verb, const std::string& space, const std::string& table,
                 std::string json);

  [[nodiscard]] std::string_view touches() const { return path; }

  Verb verb;
  const sim::Operation* operation;
  std::string path;  ///< Of its entry, or of the one that it lists or creates under.
  std::string body;
  const Calendar* calendar = nullptr;  ///< The service's dates.
};

/// Adds the host "catalog", with those of `files` that are its entries.
[[nodiscard]] sim::HostId add_catalog(sim::World& world, std::span<const sim::StoredFile> files);

}  // namespace revenant::scenarios::iceberg
