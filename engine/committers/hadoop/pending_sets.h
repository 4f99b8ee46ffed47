#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/commit/overwrite.h"
#include "engine/commit/pending_file.h"
#include "engine/committers/hadoop/output_committer.h"

/// The lists of files that tasks leave in a store for job commit: pending sets and manifests.
namespace revenant::engine {

[[nodiscard]] std::string encode_pending_set(const std::vector<PendingFile>& files);

/// Reads the lists at `paths` in parallel. One that was cut short is `corrupt`.
[[nodiscard]] sim::Result<std::vector<PendingFile>> load_pending_sets(
    CommitContext& context, HadoopFilesystem& filesystem, const std::vector<std::string>& paths);

[[nodiscard]] std::vector<std::string> paths_ending_in(std::string_view suffix,
                                                       const HadoopFilesystem::Entries& entries);

/// What goes into `_SUCCESS`.
[[nodiscard]] std::string summary_of(const CommitContext& context,
                                     const std::vector<PendingFile>& files);

/// `CommitContext::in_parallel`, with each scope named after its path's last component.
[[nodiscard]] sim::Status for_each_path(CommitContext& context,
                                        const std::vector<std::string>& paths,
                                        const std::function<sim::Status(const std::string&)>& work);
[[nodiscard]] sim::Status for_each_file(CommitContext& context,
                                        const std::vector<PendingFile>& files,
                                        const std::function<sim::Status(const PendingFile&)>& work);

}  // namespace revenant::engine
