#include <fmt/format.h>

#include "properties/cache/cache_ledger.h"
#include "properties/cache/judges.h"

namespace revenant::properties {
namespace {

/// Each `take` says what is wrong, or nothing.
class NodeBounds {
 public:
  std::string take(const model::CacheFact& fact, const RunContext& run) {
    using enum model::CacheStep;
    const CacheLedger::Entry* entry = cache_.find(fact.key);
    if ((fact.step == evicted || fact.step == discarded) && entry != nullptr && entry->pins > 0)
      return fmt::format("dropped {} while it was pinned", to_string(fact.key));
    if ((fact.step == hit || fact.step == shared) && (entry == nullptr || entry->is_loading))
      return fmt::format("pinned {}, which it had not loaded", to_string(fact.key));
    if ((fact.step == missed || fact.step == restored) && entry != nullptr)
      return fmt::format("took in {} a second time", to_string(fact.key));
    cache_.apply(fact);
    roof_ = cache_.loads == 0 ? cache_.capacity : std::max(roof_, cache_.capacity);
    if (cache_.capacity > run.largest_cache)
      return fmt::format("gave its cache {} bytes, and may give it {}", cache_.capacity,
                         run.largest_cache);
    return cache_.used > cache_.capacity
               ? fmt::format("holds {} bytes in a cache of {}", cache_.used, cache_.capacity)
               : "";
  }

  // A crash can bring evicted files back, so only the cache's own writes are held to the bound.
  std::string take(const sim::StoreChange& change) {
    std::uint64_t& size = files_[change.path];
    const std::uint64_t before = std::exchange(
        size, change.kind == sim::StoreChange::Kind::written ? change.content.size() : 0);
    on_disk_ = on_disk_ - before + size;
    if (size <= before || change.actor == sim::Stamp::none || on_disk_ <= roof_) return "";
    return fmt::format("has {} bytes on its disk for a cache of {}", on_disk_, roof_);
  }

 private:
  CacheLedger cache_;
  std::map<std::string_view, std::uint64_t> files_;
  std::uint64_t on_disk_ = 0;
  std::uint64_t roof_ = 0;  ///< A load may finish in the room that it was given before a resizing.
};

}  // namespace

std::optional<Violation> judge_bounds(const sim::History& history, const RunContext& run) {
  std::map<sim::HostId, NodeBounds> nodes;
  for (const sim::Record& record : history.records) {
    std::string wrong;
    const sim::StoreChange* change = record.change();
    if (change != nullptr && change->store == record.host && model::is_cache_file(change->path))
      wrong = nodes[record.host].take(*change);
    if (const auto* fact = record.fact<model::CacheFact>())
      wrong = nodes[record.host].take(*fact, run);
    if (!wrong.empty()) return breach_at(record, history.hosts.at(raw(record.host)) + ' ' + wrong);
  }
  return std::nullopt;
}

}  // namespace revenant::properties
