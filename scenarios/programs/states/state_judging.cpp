#include <algorithm>

#include <fmt/format.h>

#include "model/data/value_text.h"
#include "properties/core/row_comparison.h"
#include "properties/history/judges.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/states/table_states.h"

namespace revenant::scenarios {
namespace {

using properties::Anomaly;
using properties::Reading;

bool fits(const KnownFinding& known, const Anomaly& anomaly,
          const properties::TableHistory& history, const faults::Trial& trial) {
  return known.property == anomaly.property &&
         (known.operation.empty() ||
          (anomaly.culprit && history[*anomaly.culprit].step == known.operation)) &&
         anomaly.message.find(known.message) != std::string::npos &&
         (known.faults.empty() ||
          std::ranges::any_of(known.faults, [&](auto kind) { return trial.was_attacked(kind); }));
}

std::string title_of(const KnownFinding& known) {
  return known.property + (known.operation.empty() ? "" : " in " + known.operation) +
         (known.message.empty() ? "" : fmt::format(" (\"{}\")", known.message));
}

properties::ReadState shown(const properties::TableState& state, const model::Schema& schema) {
  constexpr std::size_t kMostRowsShown = 200;
  const Reading& reading = state.reading;
  properties::ReadState shown_state{state.event, {}, reading.rows.size()};
  if (reading.kind == Reading::Kind::waits) shown_state.trouble = "A reader waits for a writer.";
  if (reading.kind == Reading::Kind::error)
    shown_state.trouble = "A reader fails: " + reading.error;
  std::vector<model::Row> rows = reading.rows;
  properties::sort_rows(rows);
  rows.resize(std::min(rows.size(), kMostRowsShown));
  for (const model::Row& row : rows) {
    std::vector<std::string>& cells = shown_state.rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i)
      cells.push_back(model::is_null(row[i]) ? "NULL"
                                             : model::format_value(schema[i].type, row[i]));
  }
  return shown_state;
}

}  // namespace

void judge_states(const ProgramTable& table, const properties::TableHistory& history,
                  const faults::Trial& trial, properties::Outcome& outcome,
                  properties::Judgements& judgements) {
  const ProgramSpec& program = ProgramRun::current().program;
  const properties::Timeline timeline(history);
  std::vector<Anomaly> anomalies = find_anomalies(timeline);
  std::erase_if(anomalies, [&](const Anomaly& anomaly) {
    const auto known = std::ranges::find_if(program.known_findings, [&](const KnownFinding& each) {
      return fits(each, anomaly, history, trial);
    });
    if (known != program.known_findings.end()) outcome.known_findings.insert(title_of(*known));
    return known != program.known_findings.end();
  });
  judge_table(timeline, anomalies, judgements);
  for (auto& [property, judgement] : judgements) {
    if (program.wants_host_network && property != properties::kCommitsOnce && !judgement.violation)
      judgement.was_tested = false;
  }

  properties::ReadTable page{table.name};
  for (const auto& column : table.schema) page.columns.push_back(column.name);
  std::string before;
  for (const properties::TableState& state : history.states) {
    const std::string text = timeline.index().text(state.reading);
    if (std::exchange(before, text) == text) continue;
    outcome.history.digest = sim::mix(outcome.history.digest, sim::hash_bytes(text));
    outcome.state_notes[state.event] = "readers now get " + text;
    if (!trial.wants_page_details()) continue;
    page.states.emplace_back(shown(state, table.schema)).is_wrong =
        std::ranges::count(anomalies, state.event, &Anomaly::event) > 0;
  }
  if (!trial.wants_page_details()) return;
  outcome.page_details.read_tables.push_back(std::move(page));
  std::string& setup = outcome.page_details.setup;
  setup = fmt::format("the program \"{}\"", fmt::join(program.command, " "));
  if (std::ranges::count(anomalies, properties::kIsolation, &Anomaly::property) > 0)
    setup += fmt::format(", which promises {} isolation",
                         properties::kIsolationNames.at(sim::raw(history.isolation)));
}

}  // namespace revenant::scenarios
