#include "engine/commit/overwrite.h"

#include "engine/commit/sweep.h"
#include "sim/storage/core/paths.h"

namespace revenant::engine {

Directories directories_to_replace(const CommitContext& context, Directories written) {
  const auto& overwrite = context.overwrite();
  if (!overwrite) return {};
  if (overwrite->is_dynamic) return written;
  return {overwrite->directory_in(context.table())};
}

sim::Result<std::vector<RecordedFile>> listed_under(CommitContext& context,
                                                    const Directories& directories) {
  std::vector<RecordedFile> files;
  for (const std::string& directory : directories) {
    auto paths = context.store().list_files(directory);
    if (!paths) return sim::fail(paths.error());
    for (std::string& path : *paths) {
      if (model::is_visible(context.table(), path)) files.push_back({std::move(path)});
    }
  }
  return files;
}

std::vector<std::string> old_files_among(const CommitContext& context,
                                         const std::vector<RecordedFile>& files,
                                         const Directories& directories) {
  std::set<std::string> old;
  for (const RecordedFile& file : files) {
    if (model::is_within_any(directories, file.path) &&
        !sim::name_of(file.path).starts_with(data_prefix(context)))
      old.insert(file.path);
  }
  for (const RecordedFile& file : files) {
    if (file.is_replaced) old.erase(file.path);
  }
  return {old.begin(), old.end()};
}

}  // namespace revenant::engine
