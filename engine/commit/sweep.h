#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/commit/context.h"

/// Finding a job's files by their names, and removing them.
namespace revenant::engine {

/// How the name of each of the job's data files starts. It ends in a dash, so that it does not
/// match the files of job 10 as well as job 1.
[[nodiscard]] std::string data_prefix(const CommitContext& context);

/// Where a job keeps what readers must not see.
[[nodiscard]] std::string temporary_folder(const CommitContext& context);

/// Removes the files under `directory` whose last component starts with `name_prefix`, but for
/// those whose path is `spared`.
[[nodiscard]] sim::Status remove_files(sim::FileStore& store, const std::string& directory,
                                       std::string_view name_prefix,
                                       const std::function<bool(const std::string&)>& spared = {});

/// On S3, aborts the pending uploads of the job's data files.
[[nodiscard]] sim::Status abort_data_uploads(CommitContext& context);

/// Removes `directory`, and on S3 also the pending uploads into it.
[[nodiscard]] sim::Status remove_with_uploads(sim::FileStore& store, const std::string& directory);

}  // namespace revenant::engine
