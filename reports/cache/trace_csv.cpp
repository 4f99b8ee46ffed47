#include "reports/cache/trace_csv.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "model/csv/reader.h"
#include "model/data/input_error.h"
#include "model/data/value_text.h"
#include "model/protocol/cache_facts.h"

namespace revenant::reports {
namespace {

using model::CacheStep;
using model::Type;

constexpr std::int64_t kTraceFormat = 1;
constexpr std::int64_t kLargestTracedPartition = std::int64_t{1} << 39U;

bool is_traced(CacheStep step) {
  return is_access(step) || step == CacheStep::evicted || step == CacheStep::discarded ||
         step == CacheStep::restored || step == CacheStep::started || step == CacheStep::resized;
}

class TraceReader {
 public:
  explicit TraceReader(const model::Table& table) : table_(table) {}

  void add(std::size_t row) {
    row_ = row;
    const auto& columns = table_.data.columns;
    if (std::ranges::all_of(columns,
                            [&](const model::Column& column) { return column.is_null(row); }))
      return;
    if (const std::int64_t format = number_in("format", UINT32_MAX); format > kTraceFormat)
      refuse(fmt::format("it has format {}, and this Revenant reads formats up to {}", format,
                         kTraceFormat));
    const std::string event(model::trimmed(text_in("event")));
    const auto* const name =
        std::find(model::kCacheStepNames.begin(), model::kCacheStepNames.end(), event);
    if (name == model::kCacheStepNames.end())
      refuse(fmt::format("\"{:.60}\" is no event of a cache", event));
    const auto step = static_cast<CacheStep>(name - model::kCacheStepNames.begin());
    if (!is_access(step)) return;
    ++trace.accesses;
    if (step == CacheStep::hit || step == CacheStep::shared) ++trace.hits;
    const std::size_t node = nodes_.try_emplace(text_in("node"), nodes_.size()).first->second;
    trace.nodes.resize(nodes_.size());
    const double time = std::get<double>(value_in("microseconds"));
    if (time < std::exchange(times_[node], time))
      refuse("it is earlier than its node's entry before it; a trace must keep its order");
    auto& [partitions, sizes] = trace.nodes[node];
    const auto bytes = static_cast<std::uint64_t>(number_in("bytes", kLargestTracedPartition));
    const auto [known, is_new] =
        keys_.try_emplace({node, text_in("relation"), number_in("version", UINT32_MAX),
                           number_in("partition", UINT32_MAX)},
                          static_cast<std::uint32_t>(sizes.size()));
    if (is_new) sizes.push_back(bytes);
    if (sizes[known->second] != bytes)
      refuse(fmt::format("its partition has {} bytes, and had {} before", bytes,
                         sizes[known->second]));
    partitions.push_back(known->second);
  }

  CacheTrace trace;

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw model::InputError("entry {}: {}", row_ + 1, cause);
  }

  [[nodiscard]] model::Value value_in(std::string_view column) const {
    const auto field = std::ranges::find_if(table_.schema, [&](const model::Field& each) {
      return model::lower_case(each.name) == column;
    });
    if (field == table_.schema.end())
      throw model::InputError("a cache trace needs the column \"{}\"", column);
    model::Value value =
        table_.data.columns[static_cast<std::size_t>(field - table_.schema.begin())].value(row_);
    if (model::is_null(value)) refuse(fmt::format("\"{}\" is empty", column));
    return value;
  }

  [[nodiscard]] std::string text_in(std::string_view column) const {
    return std::get<std::string>(value_in(column));
  }

  [[nodiscard]] std::int64_t number_in(std::string_view column, std::int64_t most) const {
    const double number = std::get<double>(value_in(column));
    const bool fits =
        number >= 0 && number <= static_cast<double>(most) && number == std::floor(number);
    if (!fits) refuse(fmt::format("\"{}\" is not from 0 to {}, or not whole", column, most));
    return static_cast<std::int64_t>(number);
  }

  const model::Table& table_;
  std::size_t row_ = 0;
  std::map<std::string, std::size_t> nodes_;
  std::map<std::size_t, double> times_;
  std::map<std::tuple<std::size_t, std::string, std::int64_t, std::int64_t>, std::uint32_t> keys_;
};

const model::Schema& trace_schema() {
  static const model::Schema schema{{"format", Type::bigint},    {"microseconds", Type::bigint},
                                    {"node", Type::text},        {"event", Type::text},
                                    {"relation", Type::text},    {"version", Type::bigint},
                                    {"partition", Type::bigint}, {"bytes", Type::bigint},
                                    {"job", Type::bigint},       {"query", Type::text}};
  return schema;
}

}  // namespace

model::CsvText cache_trace_csv(const sim::History& history, std::span<const std::string> queries,
                               model::Formulas formulas) {
  std::vector<model::Row> rows;
  for (const sim::Record& record : history.records) {
    const auto* fact = record.fact<model::CacheFact>();
    if (fact == nullptr || !is_traced(fact->step)) continue;
    const auto of_key = [&](model::Value value) {
      return fact->key.relation.empty() ? model::Value{} : std::move(value);
    };
    const std::uint32_t job = number(fact->attempt.job);
    rows.push_back({kTraceFormat, std::int64_t{record.time.time_since_epoch().count()},
                    history.hosts.at(raw(record.host)),
                    std::string(model::kCacheStepNames.at(sim::raw(fact->step))),
                    of_key(fact->key.relation), of_key(std::int64_t{number(fact->key.version)}),
                    of_key(std::int64_t{number(fact->key.partition)}),
                    static_cast<std::int64_t>(fact->bytes), std::int64_t{job}, queries[job - 1]});
  }
  return model::write_csv(trace_schema(), rows, formulas);
}

CacheTrace read_cache_trace(std::string bytes) {
  // A spreadsheet may have grouped the digits of a number, or given it an exponent.
  model::CsvOptions options{.null_words = {}};
  for (const auto& [name, type] : trace_schema()) {
    if (name != "job" && name != "query")
      options.types.push_back({name, type == Type::text ? type : Type::float8});
  }
  const bool has_semicolons = bytes.find(';') < bytes.find('\n');
  options.numbers =
      has_semicolons ? model::Notation::decimal_comma : model::Notation::decimal_point;
  try {
    const model::Table table = model::read_csv(std::move(bytes), options);
    TraceReader reader(table);
    for (std::size_t row = 0; row < table.data.rows; ++row) reader.add(row);
    if (reader.trace.accesses == 0) throw model::InputError("the trace has no access");
    return std::move(reader.trace);
  } catch (const model::UnknownName& error) {
    throw model::InputError("this is no cache trace: it has no column \"{}\"", error.given);
  }
}

}  // namespace revenant::reports
