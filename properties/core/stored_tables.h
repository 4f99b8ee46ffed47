#pragma once

#include "properties/core/obligation.h"
#include "sim/history/history.h"

/// Tables as their readers find them.
namespace revenant::properties {

/// The files on the tables' store when `job` starts, or else at the end of the run. They are
/// without the damage that the scenario asks for.
[[nodiscard]] StoredFiles files_at(const sim::History& history, const RunContext& run_context,
                                   std::optional<model::JobId> job = {});

/// Those of `files` that a reader of `directory` reads.
[[nodiscard]] StoredFiles visible_in(const StoredFiles& files, const std::string& directory,
                                     model::ReaderRule reader = model::ReaderRule::directory);

/// The rows of all of `files`, in the order of `sort_rows`, or why a reader fails.
[[nodiscard]] Answer rows_in(const StoredFiles& files, const model::Schema& schema);

/// The visible rows of `table`, with the hidden columns after its own.
[[nodiscard]] tl::expected<model::Page, std::string> with_hidden_columns(
    const StoredFiles& files, const model::TableInfo& table, model::ReaderRule reader);

/// The files that `manifest` names. One that `files` lacks is empty, which no reader can read.
[[nodiscard]] StoredFiles named_by(const model::Manifest& manifest, const StoredFiles& files);

[[nodiscard]] tl::expected<model::Page, std::string> rows_of_relation(
    const StoredFiles& files, const model::Manifest& manifest);

/// What is wrong with the bucket, partition or order of a file's rows, or nothing.
[[nodiscard]] std::string misplacement_in(const std::string& path, const sim::Bytes& content,
                                          const model::TableInfo& table);

}  // namespace revenant::properties
