#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "faults/workload/verdict.h"
#include "model/data/value_text.h"
#include "reports/text/terminal_text.h"
#include "scenarios/programs/actor/program_actor.h"
#include "scenarios/programs/workloads/workloads.h"

namespace revenant::scenarios {
namespace {

faults::Json cell_json(model::Type type, const model::Value& value) {
  if (model::is_null(value)) return nullptr;
  if (type == model::Type::boolean) return std::get<std::int64_t>(value) != 0;
  if (type == model::Type::bigint) return std::get<std::int64_t>(value);
  if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number))
    return *number;
  return model::format_value(type, value);
}

faults::Json columns_json(const model::Schema& schema) {
  faults::Json columns = faults::Json::array();
  for (const auto& [name, type] : schema)
    columns.push_back({{"name", name}, {"type", name_of(type)}});
  return columns;
}

model::Row row_from(const faults::JsonValue& list, const model::Schema& schema) {
  const std::vector<faults::JsonValue> cells = list.items();
  if (cells.size() != schema.size()) list.refuse("expected {} values", schema.size());
  model::Row row(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].json().is_null()) continue;
    const auto value = model::parse_value(schema[i].type, cells[i].scalar_text());
    if (!value) cells[i].refuse("expected a {}", name_of(schema[i].type));
    row[i] = *value;
  }
  return row;
}

properties::TableSample sample_from(const faults::JsonValue& answer, const model::Schema& schema) {
  properties::TableSample sample;
  for (const faults::JsonValue& row : answer.at("rows").items())
    sample.rows.push_back(row_from(row, schema));
  const faults::JsonValue history = answer.at("history");
  if (history.json().is_null()) return sample;
  sample.history.emplace();
  for (const faults::JsonValue& write : history.items()) sample.history->push_back(write.text());
  return sample;
}

std::string sample_text(const properties::TableSample& sample) {
  const std::string rows = "reads " + reports::counted(sample.rows.size(), "row");
  if (!sample.history) return rows + ", and no history";
  return fmt::format("{}, and the history [{}]", rows, fmt::join(*sample.history, ", "));
}

}  // namespace

faults::Json rows_message(const model::Schema& schema, const std::vector<model::Row>& rows) {
  faults::Json lists = faults::Json::array();
  for (const model::Row& row : rows) {
    faults::Json& cells = lists.emplace_back(faults::Json::array());
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(cell_json(schema[i].type, row[i]));
  }
  return {{"columns", columns_json(schema)}, {"rows", std::move(lists)}};
}

// Polling in vain after a fault is the program's doing, however its waits were lengthened.
void refuse_unfair_deadline(const faults::Trial& trial) {
  const ProgramRun& run = ProgramRun::current();
  if (!trial.is_stuck()) return;
  if (run.is_on_real_clock)
    throw faults::ProgramBroke(
        "the program had not ended long after faults had stopped; since it is on the real clock, "
        "there is no telling whether it was stuck or was waiting for a lease");
  if (run.has_stretched_timers || (run.has_stretched_polls && !trial.was_attacked()))
    throw faults::ProgramBroke(
        "the program had not ended after thousands of polls or sleeps in a row with nothing new; "
        "there is no telling whether it was stuck, so make such loops shorter");
}

// It meets no fault, so only what it finds goes into the digest, and not the order of its requests.
properties::Reading read_through(sim::Host& host, sim::HostId store, const std::string& directory,
                                 const model::Schema& schema) {
  sim::Process& process = host.process();
  std::uint64_t& digest = host.world().recorder().history().digest;
  const std::uint64_t digest_before = digest;
  ProgramActor reader(process, store,
                      {{"actor", "reader"}, {"role", "reader"}, {"table", directory}});
  properties::Reading reading;
  const auto read = reader.step(
      "read", {{"columns", columns_json(schema)}},
      [&](const faults::JsonValue& answer) { reading.sample = sample_from(answer, schema); });
  if (const std::string file = reader.file_from_earlier_actors(); !file.empty())
    throw faults::ProgramBroke(fmt::format(
        "the program keeps state in {}, where no fault can strike and the next run would find it, "
        "so its commits were not tested; keep the table's state in the bucket",
        file));
  digest = digest_before;
  if (read) process.say(sample_text(*reading.sample));
  if (!read) reading.sample = tl::unexpected(read.error());
  reading.event = sim::EventId{host.world().recorder().history().event_count};
  return reading;
}

}  // namespace revenant::scenarios
