#include "scenarios/query/table_reader.h"

#include <array>

#include <fmt/core.h>

#include "model/data/csv_reader.h"
#include "scenarios/query/inline_rows.h"
#include "scenarios/query/read_file.h"
#include "scenarios/query/table_generator.h"

namespace revenant::scenarios {
namespace {

constexpr std::size_t kLargestCsvMebibytes = 1024;
constexpr std::size_t kLongestTableName = 63;
constexpr std::int64_t kMostFilesPerBucket = 10'000;
constexpr std::array kLayoutKeys{"bucketed_by", "buckets", "sorted_by", "partitioned_by",
                                 "files_per_bucket"};

model::CsvOptions read_csv_options(const faults::JsonValue& entry) {
  using enum model::Notation;
  model::CsvOptions options;
  if (const auto types = entry.find("types")) {
    for (const faults::JsonValue& column : types->members()) {
      options.types.push_back(
          {column.key(), static_cast<model::Type>(column.one_of("type", model::kTypeNames))});
    }
  }
  if (const auto delimiter = entry.find("delimiter")) {
    const std::string text = delimiter->text();
    if (text.size() != 1 || text.find_first_of("\"\r\n") == 0)
      delimiter->refuse("expected one ASCII character, and not a quote or a line break");
    options.delimiter = text.front();
  }
  if (const auto line = entry.find("header_line"))
    options.header_line = line->integer(1, INT32_MAX);
  if (const auto mark = entry.find("decimal")) {
    options.numbers =
        mark->one_of("decimal mark", std::array{".", ","}) == 0 ? decimal_point : decimal_comma;
  }
  if (const auto order = entry.find("dates")) {
    options.dates = order->one_of("order", std::array{"day-first", "month-first"}) == 0
                        ? day_first
                        : month_first;
  }
  if (const auto words = entry.find("null_words")) {
    options.null_words.clear();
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
    bytes = read_file(path, kLargestCsvMebibytes);
  } catch (const faults::BadInput& error) {
    csv.refuse(error.what());
  }
  return blaming(csv, path.string() + ": ",
                 [&] { return model::read_csv(std::move(bytes), options); });
}

std::vector<std::size_t> read_columns(const std::optional<faults::JsonValue>& list,
                                      const model::Schema& schema) {
  if (!list) return {};
  const std::vector<std::string> names = model::names_of(schema);
  std::vector<std::size_t> positions;
  for (const faults::JsonValue& name : list->one_or_many()) {
    const auto position = model::find_name(names, name.text());
    if (!position) name.refuse_name("column", name.text(), names);
    positions.push_back(*position);
  }
  return positions;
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

model::Table read_rows(const faults::JsonValue& entry, const std::filesystem::path& folder) {
  const auto csv = entry.find("csv");
  const auto recipe = entry.find("generate");
  const bool is_inline = entry.find("rows").has_value();
  faults::JsonValue::Names keys{"csv", "generate", "rows"};
  keys.insert(keys.end(), kLayoutKeys.begin(), kLayoutKeys.end());
  if (!csv && !recipe) keys.emplace_back("columns");
  if (!recipe && !is_inline)
    keys.insert(keys.end(),
                {"types", "delimiter", "header_line", "decimal", "dates", "null_words"});
  entry.allow_only(keys);
  if ((csv ? 1 : 0) + (recipe ? 1 : 0) + (is_inline ? 1 : 0) != 1)
    entry.refuse(R"(a table needs exactly one of "csv", "generate" and "rows")");
  if (is_inline) return read_inline_rows(entry);
  return csv ? load_csv(entry, *csv, folder) : generate_table(entry.key(), *recipe);
}

}  // namespace

bool is_layout_key(std::string_view key) {
  return std::find(kLayoutKeys.begin(), kLayoutKeys.end(), key) != kLayoutKeys.end();
}

LoadedTable read_table(const faults::JsonValue& entry, const std::filesystem::path& folder,
                       const GivenRows& given) {
  if (entry.key().empty() || entry.key().size() > kLongestTableName) {
    entry.refuse(fmt::format("a table's name has from 1 to {} bytes", kLongestTableName));
  }
  const auto csv = entry.find("csv");
  const auto rows = given.find(entry.key());
  model::Table table = rows == given.end() ? read_rows(entry, folder) : *rows->second;
  model::TableInfo info{entry.key(), model::directory_of(entry.key()), table.schema,
                        read_layout(entry, table.schema)};
  blaming(entry, "", [&] { check_partition_count(info, table.data); });
  const std::size_t files_per_bucket = read_files_per_bucket(entry, info.layout);
  return {std::move(info), std::move(table), files_per_bucket, csv ? folder / csv->text() : ""};
}

}  // namespace revenant::scenarios
