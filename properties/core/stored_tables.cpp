#include "properties/core/stored_tables.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/data/copy_format.h"
#include "model/protocol/facts.h"
#include "model/table/reader_rule.h"
#include "properties/core/row_comparison.h"
#include "properties/core/snapshot_log.h"

namespace revenant::properties {
namespace {

tl::expected<model::Page, std::string> decode(const std::string& path, const sim::Bytes& content,
                                              const model::Schema& schema) {
  return model::decode_copy_file(content.view(), schema).map_error([&](std::string_view error) {
    return fmt::format("readers cannot read {}: {}", model::short_name(path), error);
  });
}

std::string stray_row_in(const std::string& path, const sim::Bytes& content,
                         const model::Schema& schema, const model::Partitioning& partitioning) {
  if (partitioning.function == model::Partitioning::Function::round_robin) return "";
  const auto page = decode(path, content, schema);
  if (!page) return page.error();
  for (const model::Bucket partition : partitions_of(partitioning, *page)) {
    if (model::bucket_of_file(path) != partition)
      return fmt::format("{} has rows of partition {}", model::short_name(path),
                         model::number(partition));
  }
  return "";
}

}  // namespace

StoredFiles files_at(const sim::History& history, const RunContext& run_context,
                     std::optional<model::JobId> job) {
  StoredFiles files = run_context.files_before;
  for (const sim::Record& record : history.records) {
    const auto* started = std::get_if<model::CoordinatorStarted>(record.fact<model::Fact>());
    if (started != nullptr && started->job == job) break;
    const sim::StoreChange* change = record.change();
    if (change != nullptr && run_context.changes_a_table(*change) &&
        !run_context.is_damage(*change))
      apply_change(*change, files);
  }
  return files;
}

StoredFiles visible_in(const StoredFiles& files, const std::string& directory,
                       model::ReaderRule reader) {
  StoredFiles visible;
  if (reader == model::ReaderRule::snapshot) {
    // A file that is named and missing stands here as an empty one, which no reader can read.
    for (const std::string& path : named_by_log(files, directory)) {
      const auto file = files.find(path);
      visible[path] = file == files.end() ? sim::Bytes{} : file->second;
    }
    return visible;
  }
  for (auto file = files.lower_bound(directory);
       file != files.end() && file->first.starts_with(directory); ++file) {
    if (model::is_visible(directory, file->first)) visible.insert(visible.end(), *file);
  }
  return visible;
}

Answer rows_in(const StoredFiles& files, const model::Schema& schema) {
  model::Page rows = model::Page::empty(schema);
  for (const auto& [path, content] : files) {
    auto page = decode(path, content, schema);
    if (!page) return page;
    rows.add_range(*page, 0, page->rows);
  }
  sort_rows(rows);
  return rows;
}

tl::expected<model::Page, std::string> with_hidden_columns(const StoredFiles& files,
                                                           const model::TableInfo& table,
                                                           model::ReaderRule reader) {
  model::Schema schema = table.schema;
  schema.insert(schema.end(), {{"$path", model::Type::text}, {"$bucket", model::Type::bigint}});
  model::Page all = model::Page::empty(schema);
  for (const auto& [path, content] : visible_in(files, table.directory, reader)) {
    auto page = decode(path, content, table.schema);
    if (!page) return page;
    const std::vector<model::Bucket> buckets =
        buckets_of(*page, table.layout.bucketed_by, table.layout.buckets);
    page->columns.push_back(model::Column::repeating(model::Type::text, path, page->rows));
    model::Column& numbers = page->columns.emplace_back(model::Type::bigint);
    for (const model::Bucket bucket : buckets) numbers.add_integer(model::number(bucket));
    all.add_range(*page, 0, page->rows);
  }
  return all;
}

StoredFiles named_by(const model::Manifest& manifest, const StoredFiles& files) {
  StoredFiles named;
  for (const model::PartitionFile& partition : manifest.files) {
    const auto file = files.find(manifest.path_of(partition));
    named[manifest.path_of(partition)] = file == files.end() ? sim::Bytes{} : file->second;
  }
  return named;
}

tl::expected<model::Page, std::string> rows_of_relation(const StoredFiles& files,
                                                        const model::Manifest& manifest) {
  model::Page all = model::Page::empty(manifest.schema);
  for (const auto& [path, content] : named_by(manifest, files)) {
    auto page = decode(path, content, manifest.schema);
    if (!page) return page;
    all.add_range(*page, 0, page->rows);
  }
  return all;
}

std::string misplacement_in(const std::string& path, const sim::Bytes& content,
                            const model::TableInfo& table) {
  const model::Layout& layout = table.layout;
  if (table.relation)
    return stray_row_in(path, content, table.schema, table.relation->partitioning);
  if (layout.bucketed_by.empty() && layout.partitioned_by.empty() && layout.sorted_by.empty())
    return "";
  const auto page = decode(path, content, table.schema);
  if (!page) return page.error();
  const std::string_view name = model::short_name(path);
  for (const auto& [place, rows] : rows_by_place(table, *page)) {
    if (!layout.bucketed_by.empty() && model::bucket_of_file(path) != place.bucket)
      return fmt::format("{} has rows of bucket {}", name, model::number(place.bucket));
    if (path.substr(0, path.rfind('/') + 1) != table.directory + '/' + place.partition)
      return fmt::format("{} has rows of the partition {}", name, place.partition);
    if (!std::is_sorted(rows.begin(), rows.end()))
      return fmt::format("the rows of {} are not in the table's order", name);
  }
  return "";
}

}  // namespace revenant::properties
