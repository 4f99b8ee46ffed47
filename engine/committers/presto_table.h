#pragma once

#include <string>
#include <vector>

#include "engine/commit/context.h"
#include "engine/commit/sweep.h"
#include "engine/committers/hadoop/filesystem.h"
#include "model/table/reader_rule.h"
#include "sim/storage/core/paths.h"

/// How Presto's Hive connector gets staged files into a table, under either design of its commit.
namespace revenant::engine {

[[nodiscard]] inline std::string staging_directory(const CommitContext& context) {
  return "staging/" + context.job_name();
}

[[nodiscard]] inline std::string temporary_prefix(const CommitContext& context) {
  return ".tmp.presto." + context.job_name() + '-';
}

/// A marker that stands for the job's change to the metastore.
[[nodiscard]] inline std::string metastore_entry(const CommitContext& context) {
  return context.table() + (context.table_is_new()
                                ? std::string(model::kSuccessMarker)
                                : std::string(model::kRecordFolder) + context.job_name());
}

/// Moves a file. Presto's S3 filesystem looks at both paths first, and answers false if the target
/// is a file. So on S3 only a rename that has passed that look can overwrite.
[[nodiscard]] inline sim::Result<bool> rename_file(CommitContext& context,
                                                   const std::string& source,
                                                   const std::string& target) {
  if (context.is_on_s3()) {
    HadoopFilesystem bucket(context.store());
    const auto has_source = bucket.exists(source);
    if (!has_source || !*has_source) return has_source;
    const auto has_target = bucket.exists(target);
    if (!has_target || *has_target) return has_target.map(std::logical_not{});
  }
  return context.store().rename(source, target);
}

/// Makes `staged` the new table, by one rename on a filesystem.
[[nodiscard]] inline sim::Status rename_to_table(CommitContext& context,
                                                 const std::string& staged) {
  return context.store().make_directories(sim::parent_of(context.table())).and_then([&] {
    return context.store().rename_or_find(staged, context.table());
  });
}

/// Moves each of `names` from under `staged` to under the table.
[[nodiscard]] inline sim::Status move_to_table(CommitContext& context, const std::string& staged,
                                               const std::vector<std::string>& names) {
  return context.in_parallel(names, [&](std::size_t i) {
    const std::string target = sim::child_of(context.table(), names[i]);
    const std::string source = sim::child_of(staged, names[i]);
    if (context.is_on_s3())
      return rename_file(context, source, target).and_then([&](bool moved) {
        return moved ? sim::Status{} : sim::status_of(context.store().stat(target));
      });
    return context.store().make_directories(sim::parent_of(target)).and_then([&] {
      return context.store().rename_or_find(source, target);
    });
  });
}

[[nodiscard]] inline sim::Status remove_temporary_files(CommitContext& context) {
  return context.store().remove_tree(staging_directory(context)).and_then([&] {
    return remove_files(context.store(), context.table(), temporary_prefix(context));
  });
}

}  // namespace revenant::engine
