#include "engine/coordinator/commit/table_listing.h"

#include "engine/config/probes.h"
#include "model/table/reader_rule.h"

namespace revenant::engine {

TableListing::TableListing(sim::Process& process, const WriteTarget& job,
                           const std::string& directory)
    : process_(process),
      table_{job.name, directory, false, job.store, job.cluster_filesystem, job.committer},
      context_(process, table_) {
  if (job.committer.type->traits.reader == model::ReaderRule::directory)
    directories_.push_back(directory);
}

Fallible<std::vector<sim::DirectoryEntry>> TableListing::next_page() {
  Files page;
  Fallible<> outcome = read_records();
  if (outcome && !directories_.empty()) outcome = add_listed(page);
  if (outcome && directories_.empty()) outcome = add_recorded(page);
  return outcome.map([&] { return std::move(page); });
}

Fallible<> TableListing::add_listed(Files& page) {
  auto listing = context_.store().list_page(directories_.front(), after_);
  if (!listing) return store_failure("list " + directories_.front(), listing.error());
  for (sim::DirectoryEntry& entry : listing->entries) {
    if (!model::is_visible(table_.directory, entry.path)) continue;
    if (entry.is_directory) {
      directories_.push_back(std::move(entry.path));
    } else if (!replaced_.contains(entry.path)) {
      listed_.insert(page.emplace_back(std::move(entry)).path);
    }
  }
  after_ = std::move(listing->next);
  if (after_.empty()) directories_.pop_front();
  if (!directories_.empty()) return {};
  std::erase_if(recorded_, [&](const RecordedFile& file) {
    return listed_.contains(file.path) || replaced_.contains(file.path);
  });
  return {};
}

Fallible<> TableListing::read_records() {
  if (std::exchange(has_records_, true)) return {};
  auto named = table_.committer.type->make_job(context_, {})->recorded_files();
  if (!named) return store_failure("read the records of " + table_.directory, named.error());
  for (RecordedFile& file : *named) {
    if (file.is_replaced) replaced_.insert(file.path);
    recorded_.push_back(std::move(file));
  }
  return {};
}

Fallible<> TableListing::add_recorded(Files& page) {
  sim::FileStore& store = context_.store();
  for (const std::size_t most = process_.knobs().size(sim::store_knobs::list_page);
       !recorded_.empty() && page.size() < most; recorded_.pop_front()) {
    const RecordedFile& file = recorded_.front();
    if (file.size) {
      page.push_back({file.path, *file.size});
      continue;
    }
    process_.hit(probes::found_by_record);
    auto entry = store.despite_lag([&] { return store.stat(file.path); });
    if (!entry) return store_failure("find " + file.path, entry.error());
    page.push_back(std::move(*entry));
  }
  return {};
}

}  // namespace revenant::engine
