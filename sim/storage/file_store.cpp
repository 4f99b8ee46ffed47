#include "sim/storage/file_store.h"

#include <deque>
#include <utility>

#include "sim/storage/hdfs_files.h"
#include "sim/storage/s3_files.h"

namespace revenant::sim {

std::unique_ptr<FileStore> FileStore::connect(Process& process, StoreAddress address) {
  const StoreClient client(process, address);
  return address.kind == StoreKind::s3 ? s3::files_on(client) : hdfs::files_on(client);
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
  auto moved = rename(source, target);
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
