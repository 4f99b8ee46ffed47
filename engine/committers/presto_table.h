#pragma once

#include <string>
#include <vector>

#include "engine/commit/context.h"
#include "engine/commit/sweep.h"
#include "model/table/reader_rule.h"
#include "sim/storage/paths.h"

namespace revenant::engine {

/// How Presto's Hive connector gets staged files into a table, under either design of its commit.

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
    return context.store().make_directories(sim::parent_of(target)).and_then([&] {
      return context.store().rename_or_find(sim::child_of(staged, names[i]), target);
    });
  });
}

[[nodiscard]] inline sim::Status remove_temporary_files(CommitContext& context) {
  return context.store().remove_tree(staging_directory(context)).and_then([&] {
    return remove_files(context.store(), context.table(), temporary_prefix(context));
  });
}

}  // namespace revenant::engine
