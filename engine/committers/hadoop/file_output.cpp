#include "engine/committers/hadoop/file_output.h"

#include "sim/storage/core/paths.h"

namespace revenant::engine {

// An attempt whose output is gone "had no output", and succeeds.
sim::Status promote_attempt(HadoopFilesystem& filesystem, const FileOutputPaths& paths,
                            const model::AttemptId& attempt) {
  const std::string written = paths.of_attempt(attempt);
  const auto has_output = filesystem.exists(written);
  if (!has_output || !*has_output) return sim::status_of(has_output);
  const std::string committed = paths.of_task(attempt.job_attempt, attempt.unit);
  return filesystem.clear(committed).and_then(
      [&] { return filesystem.rename(written, committed); });
}

sim::Result<HadoopFilesystem::Entries> committed_tasks(HadoopFilesystem& filesystem,
                                                       const FileOutputPaths& paths,
                                                       model::JobAttempt attempt) {
  auto tasks = filesystem.list(paths.of_job(attempt));
  if (tasks) {
    std::erase_if(*tasks, [](const sim::DirectoryEntry& entry) {
      return sim::name_of(entry.path) == "_temporary";
    });
  }
  return tasks;
}

sim::Status merge_paths(HadoopFilesystem& filesystem, const sim::DirectoryEntry& source,
                        const std::string& target, NewDirectory rule) {
  const auto existing = filesystem.stat(target);
  if (!existing) return sim::fail(existing.error());
  const bool has_both_directories =
      source.is_directory && *existing && existing->value().is_directory;
  if (!has_both_directories) {
    if (auto removed = *existing ? filesystem.remove_existing(target) : sim::Status{}; !removed)
      return removed;
    if (!source.is_directory || rule == NewDirectory::is_renamed)
      return filesystem.rename(source.path, target);
    if (auto made = filesystem.make_directories(target); !made) return made;
  }
  const auto children = filesystem.list(source.path);
  if (!children) return sim::fail(children.error());
  for (const sim::DirectoryEntry& child : *children) {
    auto merged =
        merge_paths(filesystem, child, sim::child_of(target, sim::name_of(child.path)), rule);
    if (!merged) return merged;
  }
  return {};
}

}  // namespace revenant::engine
