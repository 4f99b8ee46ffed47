// What an eventually consistent bucket shows while its changes lag.

#include "sim/storage/s3/store.h"

namespace revenant::sim::s3 {

// A new key is readable at once, unless someone has missed it before and that miss is cached.
void Store::keep_old_version(const std::string& key, const Effect& effect) {
  const auto current = objects_.find(key);
  const bool exists = current != objects_.end();
  const auto keep_in = [&](OldVersions& versions, const bool* lasts) {
    const auto kept = versions.find(key);
    if (lasts == nullptr) {
      versions.erase(key);
    } else if (kept == versions.end() || !*kept->second.lasts) {
      versions[key] = {exists ? std::optional(current->second) : std::nullopt, lasts};
    }
  };
  keep_in(as_listed_, effect.lag.in_listings);
  keep_in(as_read_, exists || missed_.contains(key) ? effect.lag.in_reads : nullptr);
}

const Store::Object* Store::find_as_read(const std::string& key, const Effect& effect) {
  if (const auto old = as_read_.find(key);
      old != as_read_.end() && *old->second.lasts && effect.may_be_stale) {
    const std::optional<Object>& object = old->second.object;
    return object ? &*object : nullptr;
  }
  const auto found = objects_.find(key);
  if (found != objects_.end()) return &found->second;
  if (is_eventual_) missed_.insert(key);
  return nullptr;
}

Store::Objects Store::objects_as_listed(const std::string& prefix) const {
  Objects listed;
  for (auto next = objects_.lower_bound(prefix);
       next != objects_.end() && next->first.starts_with(prefix); ++next)
    listed.insert(listed.end(), *next);
  for (const auto& [key, old] : as_listed_) {
    if (!*old.lasts) continue;
    listed.erase(key);
    if (old.object) listed.emplace(key, *old.object);
  }
  return listed;
}

}  // namespace revenant::sim::s3
