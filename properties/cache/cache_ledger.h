#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/protocol/cache_facts.h"
#include "properties/core/outcome.h"

namespace revenant::properties {

/// What one node's cache holds, by the steps that it has announced since it started.
struct CacheLedger {
  struct Entry {
    std::uint64_t bytes = 0;
    std::int64_t pins = 0;
    std::uint64_t last_use = 0;
    bool is_loading = false;
    std::optional<model::PartitionKey> anchor{};  ///< Of its last use.
  };

  void apply(const model::CacheFact& fact);

  /// Null if it is absent.
  [[nodiscard]] const Entry* find(const model::PartitionKey& key) const {
    const auto found = entries.find(key);
    return found == entries.end() ? nullptr : &found->second;
  }

  std::map<model::PartitionKey, Entry> entries;
  std::uint64_t capacity = 0;
  std::uint64_t used = 0;
  std::uint64_t uses = 0;
  std::size_t loads = 0;  ///< In progress.
  model::Epoch epoch{};
};

/// A violation that shows in `record`, and is about the attempt that this is about.
[[nodiscard]] Violation breach_at(const sim::Record& record, std::string message);

}  // namespace revenant::properties
