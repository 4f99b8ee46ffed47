#include "properties/cache/cache_ledger.h"

#include "properties/core/job_view.h"

namespace revenant::properties {

void CacheLedger::apply(const model::CacheFact& fact) {
  using enum model::CacheStep;
  if (fact.step == started) *this = {};
  if (fact.step == started || fact.step == resized) capacity = fact.bytes;
  if (fact.step == followed) epoch = fact.epoch;
  if ((fact.step == restored || fact.step == missed) &&
      entries.try_emplace(fact.key, Entry{fact.bytes, 0, ++uses, fact.step == missed}).second) {
    used += fact.bytes;
    loads += fact.step == missed ? 1 : 0;
  }
  const auto found = entries.find(fact.key);
  if (found == entries.end()) return;
  Entry& entry = found->second;
  if (fact.step == hit || fact.step == shared || fact.step == missed) {
    ++entry.pins;
    entry.last_use = ++uses;
    entry.anchor = fact.anchor;
  }
  if (fact.step == released) --entry.pins;
  const bool goes = fact.step == evicted || fact.step == discarded;
  if ((goes || fact.step == loaded) && std::exchange(entry.is_loading, false)) --loads;
  if (!goes) return;
  used -= entry.bytes;
  entries.erase(found);
}

Violation breach_at(const sim::Record& record, std::string message) {
  Violation violation{{}, std::move(message), record.event};
  if (const auto* fact = record.fact<model::CacheFact>())
    violation.subject = stamp_of(fact->attempt);
  if (const sim::StoreChange* change = record.change()) violation.subject = change->actor;
  return violation;
}

}  // namespace revenant::properties
