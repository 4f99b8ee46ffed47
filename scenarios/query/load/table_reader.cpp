#include "scenarios/query/load/table_reader.h"

#include <array>

#include "engine/planner/estimate.h"
#include "faults/input/read_file.h"
#include "model/csv/reader.h"
#include "model/data/text_encoding.h"
#include "scenarios/query/load/relation_reader.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLongestTableName = 63;
constexpr std::int64_t kMostFilesPerBucket = 10'000;
constexpr std::array kLayoutKeys{"bucketed_by",    "buckets",          "sorted_by",
                                 "partitioned_by", "files_per_bucket", "relation"};

model::CsvOptions read_csv_options(const faults::JsonValue& entry) {
  using enum model::Notation;
  model::CsvOptions options;
  if (const auto types = entry.find("types")) {
    for (const faults::JsonValue& column : types->members())
      options.types.push_back(
          {column.key(), static_cast<model::Type>(column.one_of("type", model::kTypeNames))});
  }
  if (const auto delimiter = entry.find("delimiter")) {
    const std::string text = delimiter->text();
    if (text.size() != 1 || text.find_first_of("\"\r\n") == 0)
      delimiter->refuse("expected one ASCII character, and not a quote or a line break");
    options.delimiter = text.front();
  }
  if (const auto line = entry.find("header_line"))
    options.header_line = line->integer(1, INT32_MAX);
  if (const auto line = entry.find("last_line"))
    options.last_line =
        line->integer(static_cast<std::int64_t>(options.header_line.value_or(1)), INT32_MAX);
  if (const auto mark = entry.find("decimal"))
    options.numbers =
        mark->one_of("decimal mark", std::array{".", ","}) == 0 ? decimal_point : decimal_comma;
  if (const auto order = entry.find("dates"))
    options.dates = order->one_of("order", std::array{"day-first", "month-first"}) == 0
                        ? day_first
                        : month_first;
  if (const auto name = entry.find("encoding")) {
    options.encoding = name->text();
    if (options.encoding.empty() || options.encoding.find_first_of("/, ") != std::string::npos)
      name->refuse(R"(expected the name of an encoding, such as "windows-1252")");
  }
  if (const auto words = entry.find("null_words")) {
    options.null_words.clear();
    options.infers_nulls = false;
    for (const faults::JsonValue& word : words->one_or_many())
      options.null_words.push_back(word.scalar_text());
  }
  return options;
}

model::Table load_csv(const faults::JsonValue& entry, const faults::JsonValue& csv,
                      const std::filesystem::path& folder) {
  const model::CsvOptions options = read_csv_options(entry);
  const std::filesystem::path path = folder / csv.text();
  std::string bytes;
  try {
    bytes = faults::read_file(path, model::kMostMebibytesOfText);
  } catch (const faults::BadInput& error) {
    csv.refuse(error.what());
  }
  return with_errors_at(csv, path.string() + ": ", [&] {
    try {
      return model::read_csv(std::move(bytes), options);
    } catch (const model::EncodingError& error) {
      throw model::InputError(
          R"({}; give the table the file's encoding, such as "encoding": "windows-1252")",
          error.what());
    }
  });
}

model::Layout read_layout(const faults::JsonValue& entry, const model::Schema& schema) {
  model::Layout layout;
  layout.bucketed_by = read_columns(entry.find("bucketed_by"), schema);
  layout.sorted_by = read_columns(entry.find("sorted_by"), schema);
  if (!layout.bucketed_by.empty()) {
    layout.buckets =
        static_cast<std::uint32_t>(entry.at("buckets").integer(1, model::kMostBuckets));
  } else if (const auto buckets = entry.find("buckets")) {
    buckets->refuse("this needs \"bucketed_by\" to name at least one column");
  }
  layout.partitioned_by = read_columns(entry.find("partitioned_by"), schema);
  return layout;
}

// Two files give each lifespan more than one split; one keeps a sorted bucket sorted as a whole.
std::size_t read_files_per_bucket(const faults::JsonValue& entry, const model::Layout& layout) {
  if (const auto files = entry.find("files_per_bucket"))
    return static_cast<std::size_t>(files->integer(1, kMostFilesPerBucket));
  return layout.sorted_by.empty() ? 2 : 1;
}

LoadedTable read_source(const faults::JsonValue& entry, const std::filesystem::path& folder) {
  const auto csv = entry.find("csv");
  const auto recipe = entry.find("generate");
  const auto manifest = entry.find("manifest");
  const bool is_inline = entry.find("rows").has_value();
  faults::JsonValue::Names keys{"csv", "generate", "rows", "manifest"};
  keys.insert(keys.end(), kLayoutKeys.begin(), kLayoutKeys.end());
  if (!csv && !recipe && !manifest) keys.emplace_back("columns");
  if (!recipe && !is_inline && !manifest)
    keys.insert(keys.end(), {"types", "delimiter", "header_line", "last_line", "decimal", "dates",
                             "null_words", "encoding"});
  entry.allow_only(keys);
  if ((csv ? 1 : 0) + (recipe ? 1 : 0) + (is_inline ? 1 : 0) + (manifest ? 1 : 0) != 1)
    entry.refuse(R"(a table needs exactly one of "csv", "generate", "rows" and "manifest")");
  if (csv) return {.content = load_csv(entry, *csv, folder), .files = {folder / csv->text()}};
  if (!manifest)
    return {.content = is_inline ? read_inline_rows(entry) : generate_table(entry.key(), *recipe)};
  auto [content, partitioning, files] = attach_relation(*manifest, folder);
  return {{.relation = model::Relation{std::move(partitioning)}},
          std::move(content),
          1,
          std::move(files)};
}

/// `table` has its rows, and the partitioning of its manifest if it has one.
model::TableInfo read_relation(const faults::JsonValue& entry, const LoadedTable& table) {
  for (const faults::JsonValue& member : entry.members()) {
    if (is_layout_key(member.key()) && member.key() != "relation")
      member.refuse("a relation has one file for each partition, and no other layout");
  }
  const model::Page& rows = table.content.data;
  const auto given = entry.find("relation");
  model::Partitioning partitioning =
      given ? read_partitioning(*given, {}, table.content.schema,
                                engine::Estimate::of(rows).bytes(), &rows)
            : table.info.relation.value().partitioning;
  return relation_table(entry.key(), table.content.schema,
                        {std::move(partitioning), model::RelationVersion{1}, "the scenario"});
}

}  // namespace

bool is_layout_key(std::string_view key) {
  return std::ranges::find(kLayoutKeys, key) != kLayoutKeys.end();
}

model::Channels read_columns(const std::optional<faults::JsonValue>& list,
                             const model::Schema& schema) {
  if (!list) return {};
  const std::vector<std::string> names = model::names_of(schema);
  model::Channels positions;
  for (const faults::JsonValue& name : list->one_or_many()) {
    const auto position = model::find_name(names, name.text());
    if (!position) name.refuse_name("column", name.text(), names);
    positions.push_back(*position);
  }
  return positions;
}

void check_table_name(const std::string& name, const faults::JsonValue& source) {
  if (name.empty() || name.size() > kLongestTableName)
    source.refuse("a table's name has from 1 to {} bytes", kLongestTableName);
}

LoadedTable read_table(const faults::JsonValue& entry, const std::filesystem::path& folder,
                       const GivenRows& given) {
  check_table_name(entry.key(), entry);
  const auto rows = given.find(entry.key());
  LoadedTable table =
      rows == given.end() ? read_source(entry, folder) : LoadedTable{.content = *rows->second};
  if (table.info.relation || entry.find("relation")) {
    table.info = read_relation(entry, table);
    return table;
  }
  const model::Schema& schema = table.content.schema;
  table.info = {entry.key(), model::directory_of(entry.key()), schema, read_layout(entry, schema)};
  with_errors_at(entry, "", [&] { check_partition_count(table.info, table.content.data); });
  table.files_per_bucket = read_files_per_bucket(entry, table.info.layout);
  return table;
}

}  // namespace revenant::scenarios
