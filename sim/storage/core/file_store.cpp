#include "sim/storage/core/file_store.h"

#include <deque>
#include <utility>

namespace revenant::sim {

Result<Listing> FileStore::list_page(const std::string& directory, const std::string& after) {
  auto page = list_existing(directory, after);
  return !page && page.error() == Error::not_found ? Listing{} : std::move(page);
}

Result<std::vector<DirectoryEntry>> FileStore::list_directory(const std::string& directory) {
  std::vector<DirectoryEntry> entries;
  std::string after;
  do {
    auto page = list_existing(directory, after);
    if (!page) return fail(page.error());
    std::move(page->entries.begin(), page->entries.end(), std::back_inserter(entries));
    after = std::move(page->next);
  } while (!after.empty());
  return entries;
}

Result<std::vector<std::string>> FileStore::list_files(const std::string& directory) {
  std::vector<std::string> paths;
  std::deque<std::string> unlisted{directory};
  for (std::string after; !unlisted.empty();) {
    auto page = list_page(unlisted.front(), after);
    if (!page) return fail(page.error());
    for (DirectoryEntry& entry : page->entries)
      entry.is_directory ? unlisted.push_back(std::move(entry.path))
                         : paths.push_back(std::move(entry.path));
    after = std::move(page->next);
    if (after.empty()) unlisted.pop_front();
  }
  return paths;
}

Status FileStore::rename_or_find(const std::string& source, const std::string& target) {
  auto moved = rename_exclusively(source, target);
  if (moved && !*moved) moved = exists(target);
  return moved && !*moved ? fail(Error::not_found) : status_of(moved);
}

Status FileStore::write(const std::string& path, const Bytes& content) {
  auto file = create(path);
  if (!file) return fail(file.error());
  if (auto written = (*file)->write(content); !written) return written;
  return (*file)->close();
}

}  // namespace revenant::sim
