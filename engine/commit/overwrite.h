#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/commit/committer.h"

/// Finding what an overwrite replaces.
namespace revenant::engine {

using Directories = std::set<std::string>;

/// The directories of `files`, which have a `path` each.
template <class Files>
[[nodiscard]] Directories directories_of(const Files& files) {
  Directories directories;
  for (const auto& file : files) directories.insert(file.path.substr(0, file.path.rfind('/')));
  return directories;
}

/// Those that the job replaces, if its files go into `written`. None unless it overwrites.
[[nodiscard]] Directories directories_to_replace(const CommitContext& context, Directories written);

/// The files that a listing shows readers under `directories`.
[[nodiscard]] sim::Result<std::vector<RecordedFile>> listed_under(CommitContext& context,
                                                                  const Directories& directories);

/// Of `files`, those under `directories` that are not the job's own, and that no entry says are
/// replaced already. Each comes once.
[[nodiscard]] std::vector<std::string> old_files_among(const CommitContext& context,
                                                       const std::vector<RecordedFile>& files,
                                                       const Directories& directories);

}  // namespace revenant::engine
