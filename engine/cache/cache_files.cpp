#include "engine/cache/cache_files.h"

#include <charconv>

#include <fmt/format.h>

#include "engine/config/bugs/cache.h"
#include "model/data/percent_encoding.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {
namespace {

/// "cache/2.17.9f3c…e1.orders" for partition 17 of version 2.
std::string file_of(const CacheFiles::Entry& entry) {
  const auto& [relation, version, partition] = entry.key;
  return fmt::format("{}/{}.{}.{:016x}.{}", model::kCacheFolder, number(version), number(partition),
                     entry.checksum, model::escape_path_component(relation));
}

CacheFiles::Entry entry_named(std::string_view name) {
  const auto take = [&](int base) {
    std::uint64_t value = 0;
    std::from_chars(name.begin(), name.end(), value, base);
    name.remove_prefix(name.find('.') + 1);
    return value;
  };
  const auto version = static_cast<model::RelationVersion>(take(10));
  const auto partition = static_cast<model::Bucket>(take(10));
  const std::uint64_t checksum = take(16);
  return {{model::percent_decoded(name), version, partition}, 0, checksum};
}

}  // namespace

CacheFiles::CacheFiles(sim::Process& process)
    : process_(process),
      disk_(sim::FileStore::connect(process, {sim::StoreKind::local_disk, process.host()})) {}

sim::Result<std::vector<CacheFiles::Entry>> CacheFiles::list() {
  return disk_->list_files(std::string(model::kCacheFolder)).map([](const auto& paths) {
    std::vector<Entry> entries;
    entries.reserve(paths.size());
    for (const std::string& path : paths) entries.push_back(entry_named(sim::name_of(path)));
    return entries;
  });
}

std::optional<sim::Bytes> CacheFiles::read(const Entry& entry) {
  auto content = disk_->read(file_of(entry));
  if (!content ||
      (content->hash() != entry.checksum && !process_.has(bugs::trusts_disk_after_crash)))
    return std::nullopt;
  return std::move(*content);
}

sim::Status CacheFiles::write(const Entry& entry, const sim::Bytes& content) {
  return delete_doomed().and_then([&] { return disk_->write(file_of(entry), content); });
}

void CacheFiles::doom(const Entry& entry) { doomed_.push_back(file_of(entry)); }

sim::Status CacheFiles::delete_doomed() {
  process_.wait(deleted_, "another reader's evictions", [this] { return !is_deleting_; });
  is_deleting_ = true;
  sim::Status outcome;
  while (outcome && !doomed_.empty()) {
    outcome = disk_->remove({doomed_.front()});
    if (outcome) doomed_.erase(doomed_.begin());
  }
  is_deleting_ = false;
  deleted_.notify();
  return outcome;
}

}  // namespace revenant::engine
