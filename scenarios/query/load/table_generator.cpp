#include <algorithm>
#include <array>
#include <functional>

#include "model/csv/reader.h"
#include "model/csv/type_inference.h"
#include "model/data/value_text.h"
#include "scenarios/query/load/table_reader.h"
#include "sim/kernel/random.h"

namespace revenant::scenarios {
namespace {

using model::Type;

enum class Distribution : std::uint8_t { uniform, skewed, sequential };

constexpr std::array<std::string_view, 3> kDistributionNames{"uniform", "skewed", "sequential"};
constexpr std::int64_t kMostValuesInRange = std::int64_t{1} << 62U;
constexpr std::int64_t kStepsInRealRange = 1'000'000;
constexpr std::size_t kLongestText = 256;

/// The values that a column can take, numbered from 0.
struct Domain {
  Type type = Type::bigint;
  std::int64_t size = 0;
  std::function<model::Value(std::int64_t)> value_at;
};

Type type_of_column(const faults::JsonValue& column,
                    const std::vector<faults::JsonValue>& samples) {
  if (const auto type = column.find("type"))
    return static_cast<Type>(type->one_of("type", model::kTypeNames));
  if (column.find("prefix")) return Type::text;
  model::TypeInference inference;
  for (const faults::JsonValue& sample : samples) inference.see(sample.scalar_text());
  if (samples.empty()) return Type::bigint;
  // JSON has no dates, so quotes mean text for every other type.
  const Type type = inference.type();
  const bool quoted =
      std::ranges::any_of(samples, [](const auto& sample) { return sample.is_text(); });
  return quoted && type != Type::date && type != Type::timestamp ? Type::text : type;
}

model::Value read_value(const faults::JsonValue& value, Type type) {
  const std::string text = value.scalar_text();
  if (text.size() > kLongestText) value.refuse("generated text has at most {} bytes", kLongestText);
  auto parsed = model::parse_value(type, text);
  if (!parsed) value.refuse("\"{}\" is not a {}", text, name_of(type));
  return std::move(*parsed);
}

Domain listed_domain(const faults::JsonValue& column, const faults::JsonValue& list) {
  column.allow_only({"name", "type", "distribution", "nulls", "values"});
  const auto items = list.items();
  if (items.empty()) list.refuse("list at least one value");
  const Type type = type_of_column(column, items);
  model::Row values;
  for (const faults::JsonValue& item : items) values.push_back(read_value(item, type));
  return {type, std::ssize(items),
          [values](std::int64_t index) { return values[static_cast<std::size_t>(index)]; }};
}

Domain real_domain(const faults::JsonValue& column) {
  const double least = column.at("min").number(-1e300, 1e300);
  const double span = column.at("max").number(least, 1e300) - least;
  return {Type::float8, kStepsInRealRange + 1, [=](std::int64_t step) {
            return least + span * static_cast<double>(step) / kStepsInRealRange;
          }};
}

Domain ranged_domain(const faults::JsonValue& column, std::int64_t rows) {
  column.allow_only({"name", "type", "distribution", "nulls", "min", "max", "prefix"});
  const auto low = column.find("min");
  const auto high = column.find("max");
  std::vector<faults::JsonValue> bounds;
  for (const auto& bound : {low, high}) {
    if (bound) bounds.push_back(*bound);
  }
  const Type type = type_of_column(column, bounds);
  const auto prefix = column.find("prefix");
  if (prefix && type != Type::text) prefix->refuse("only a text column has a prefix");
  if (type == Type::float8) return real_domain(column);

  const auto read = [&](const faults::JsonValue& bound) {
    if (type == Type::text && bound.is_text())
      bound.refuse(R"(expected a number without quotes, or a date such as "2024-01-31")");
    if (type == Type::text) return bound.integer(INT64_MIN, INT64_MAX);
    return std::get<std::int64_t>(read_value(bound, type));
  };
  const std::int64_t step =
      type == Type::timestamp ? sim::Duration(std::chrono::seconds(1)).count() : 1;
  const bool is_time = type == Type::date || type == Type::timestamp;
  const std::int64_t usual_least = type == Type::boolean ? 0 : 1;
  const std::int64_t least = low || is_time ? read(column.at("min")) : usual_least;
  __int128_t most =
      type == Type::boolean ? 1 : __int128_t{least} + std::max<std::int64_t>(rows - 1, 0);
  if (high || is_time) most = read(column.at("max"));
  if (most < least || most > INT64_MAX || most - least >= kMostValuesInRange)
    column.refuse(R"("max" must not be below "min", nor more than 2^62 above it)");
  const auto size = static_cast<std::int64_t>((most - least) / step + 1);
  if (type != Type::text)
    return {type, size, [=](std::int64_t index) { return least + index * step; }};
  const std::string stem = prefix ? std::get<std::string>(read_value(*prefix, Type::text)) : "";
  return {type, size, [=](std::int64_t index) { return stem + std::to_string(least + index); }};
}

/// From 1 to `size`, with a chance in proportion to 1/n: picks a doubling, a rank in it, and keeps
/// that less often the further it is from the doubling's start.
std::int64_t draw_rank(sim::Random& random, std::int64_t size) {
  const auto most = static_cast<std::uint64_t>(size);
  for (;;) {
    const std::uint64_t start = std::uint64_t{1}
                                << random.below(static_cast<std::uint64_t>(std::bit_width(most)));
    const std::uint64_t rank = start + random.below(start);
    if (rank <= most && random.below(rank) < start) return static_cast<std::int64_t>(rank);
  }
}

/// Takes the bytes of its texts from `room`.
model::Column generate_column(const faults::JsonValue& column, std::int64_t rows,
                              const sim::Random& stream, std::size_t& room) {
  const auto list = column.find("values");
  const Domain domain = list ? listed_domain(column, *list) : ranged_domain(column, rows);
  auto distribution = Distribution::uniform;
  if (const auto name = column.find("distribution"))
    distribution = static_cast<Distribution>(name->one_of("distribution", kDistributionNames));
  const auto nulls = column.find("nulls");
  const auto nulls_per_million = static_cast<std::uint64_t>(nulls ? nulls->number(0, 1) * 1e6 : 0);

  model::Column values(domain.type);
  values.reserve(static_cast<std::size_t>(rows));
  sim::Random picks = stream.within(0);
  sim::Random gaps = stream.within(1);
  for (std::int64_t row = 0; row < rows; ++row) {
    std::int64_t index = row % domain.size;
    if (distribution == Distribution::uniform) index = picks.between(0, domain.size - 1);
    if (distribution == Distribution::skewed) index = draw_rank(picks, domain.size) - 1;
    values.add(gaps.below(1'000'000) < nulls_per_million ? model::Value{} : domain.value_at(index));
    if (domain.type != Type::text) continue;
    const std::size_t length = values.text(values.size() - 1).size();
    if (length > room)
      column.refuse("a generated table has at most {} MiB of text", model::kMostMebibytesOfText);
    room -= length;
  }
  return values;
}

}  // namespace

model::Table generate_table(const std::string& name, const faults::JsonValue& recipe) {
  recipe.allow_only({"rows", "seed", "columns"});
  const std::int64_t rows = recipe.at("rows").integer(0, model::kMostRows);
  const auto seed = recipe.find("seed");
  const sim::Random stream(sim::Seed{seed ? seed->natural() : 0}, name);
  const std::vector<ColumnEntry> columns = read_column_entries(recipe.at("columns"));
  if (static_cast<std::size_t>(rows) * columns.size() > model::kMostValuesInTable)
    recipe.at("columns").refuse("a generated table has at most {} values",
                                model::kMostValuesInTable);
  model::Table table{{}, {{}, static_cast<std::size_t>(rows)}};
  std::size_t room = model::kMostMebibytesOfText << 20U;
  for (const auto& [column_name, column] : columns) {
    if (const auto again = column.find("name"); again && !recipe.at("columns").is_list())
      again->refuse("only a column in a list has this key");
    table.data.columns.push_back(
        generate_column(column, rows, stream.within(sim::hash_name(column_name)), room));
    table.schema.push_back({column_name, table.data.columns.back().type()});
  }
  return table;
}

}  // namespace revenant::scenarios
