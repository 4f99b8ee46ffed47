#include "sim/storage/file_store.h"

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
  std::string after;
  do {
    auto page = list_page(directory, after);
    if (!page) return fail(page.error());
    for (DirectoryEntry& entry : page->entries) {
      if (!entry.is_directory) paths.push_back(std::move(entry.path));
    }
    after = std::move(page->next);
  } while (!after.empty());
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
