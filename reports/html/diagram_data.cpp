#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "model/table/overwrite.h"
#include "properties/core/property.h"
#include "properties/details/details.h"
#include "reports/html/pages.h"
#include "reports/story/focus.h"
#include "reports/story/narration.h"
#include "reports/story/spacetime.h"
#include "reports/text/terminal_text.h"
#include "sim/storage/stores.h"

namespace revenant::reports {
namespace {

using faults::Json;

constexpr std::size_t kMostEventsOfALivelock = 20'000;

/// The events that are drawn. The page knows them by their positions in it.
struct EventWindow {
  std::size_t skipped = 0;
  std::size_t size = 0;

  static EventWindow of(const sim::History& history, const properties::Violation* violation) {
    const std::size_t all = history.events.size();
    if (violation != nullptr && violation->property == properties::kLive &&
        violation->event == sim::EventId{})
      return around_the_last_fault(history);
    const std::size_t size = std::min(all, kMostEventsDrawn);
    const std::size_t breach =
        violation == nullptr || violation->event == sim::EventId{} ? all : raw(violation->event);
    return {std::clamp(breach + size / 10, size, all) - size, size};
  }

  /// A job that never ends mostly does the same again and again after it.
  static EventWindow around_the_last_fault(const sim::History& history) {
    const std::size_t all = history.events.size();
    const std::size_t size = std::min(all, kMostEventsOfALivelock);
    std::size_t middle = all;
    for (const sim::Record& record : history.records) {
      if (record.fact<faults::FaultStruck>() != nullptr) middle = raw(record.event);
    }
    return {std::clamp(middle + size / 2, size, all) - size, size};
  }

  /// Negative, or at least `size`, outside the window.
  [[nodiscard]] std::int64_t position(sim::EventId event) const {
    return static_cast<std::int64_t>(raw(event)) - static_cast<std::int64_t>(skipped) - 1;
  }
};

Json events_data(const faults::Run& run, const EventWindow& window,
                 const std::vector<bool>& slice) {
  const sim::History& history = run.outcome.history;
  const Story trace = trace_of(run, {.skipped_events = window.skipped, .most_events = window.size});
  const std::vector<PlacedEvent> placed = place_events(history);
  std::string marks;
  for (const sim::Event& event : history.events)
    marks += event.kind == sim::EventKind::lost ? 'x' : event.operation == nullptr ? 'f' : 'm';
  for (const sim::Record& record : history.records) {
    if (record.change() != nullptr) marks[raw(record.event) - 1] = 'c';
  }
  Json events = Json::array();
  for (std::size_t i = window.skipped; i < window.skipped + window.size; ++i) {
    Json& event = events.emplace_back(Json::array(
        {history.events[i].time.time_since_epoch().count(), raw(placed[i].lane),
         raw(history.events[i].host), marks.substr(i, 1), slice.empty() || slice[i + 1] ? 1 : 0,
         printable(trace[i - window.skipped].text)}));
    if (const auto& left = placed[i].departure)
      event.push_back(Json::array(
          {raw(left->host), window.position(left->event), left->time.time_since_epoch().count()}));
  }
  return events;
}

std::uint32_t colour_of(const model::AttemptId& attempt) {
  return 3 * number(attempt.unit) + number(attempt.attempt) + 5 * number(attempt.job_attempt);
}

bool is_struck(const AttemptBar& bar, const std::vector<FaultSpan>& spans) {
  return std::ranges::any_of(spans, [&](const FaultSpan& span) {
    return span.host == bar.host && span.from <= bar.until && span.until >= bar.from;
  });
}

const char* origin_of(const properties::VisibleSpan& span) {
  if (span.is_missing) return "named by the log, and missing";
  if (span.owner == sim::Stamp::mixed) return "bytes of several attempts";
  return span.from == sim::EventId{} ? "there before the run" : "";
}

/// Of a job that was reported both ways, the report that the violation is about counts.
bool may_be_seen(const AttemptBar& bar, const properties::Violation* violation) {
  const bool is_about_abort = violation != nullptr && (violation->property == "abortable" ||
                                                       violation->property == "settles");
  return bar.is_accepted && (!bar.job_aborts || (bar.job_succeeds && !is_about_abort));
}

using BarPositions = std::map<model::AttemptId, std::size_t>;

Json file_data(const properties::VisibleSpan& span, const std::string& directory,
               const EventWindow& window, const BarPositions& bars) {
  const auto writer = attempt_in(span.owner);
  const auto bar = writer ? bars.find(*writer) : bars.end();
  const bool is_inside = !directory.empty() && model::is_within(directory, span.path);
  return {{"name", printable(span.path.substr(is_inside ? directory.size() + 1 : 0))},
          {"bytes", span.bytes},
          {"from", window.position(span.from)},
          {"until", span.until == sim::EventId{} ? Json{} : Json(window.position(span.until))},
          {"attempt", bar == bars.end() ? Json{} : Json(bar->second)},
          {"origin", origin_of(span)},
          {"isDamaged", span.is_missing || span.owner == sim::Stamp::mixed}};
}

Json tables_data(const properties::Outcome& outcome, const EventWindow& window,
                 const BarPositions& bars) {
  std::vector<properties::TableTimeline> timelines = outcome.page_details.tables;
  if (timelines.empty()) timelines.push_back(properties::timeline_of_stores(outcome.history));
  Json tables = Json::array();
  for (const auto& [name, directory, spans] : timelines) {
    Json table{{"name", printable(name)}, {"files", Json::array()}, {"missing", Json::array()}};
    for (const properties::VisibleSpan& span : spans)
      table["files"].push_back(file_data(span, directory, window, bars));
    for (const properties::TableTimeline& lacking : outcome.page_details.missing_files) {
      if (lacking.directory != directory) continue;
      for (const properties::VisibleSpan& span : lacking.files)
        table["missing"].push_back(file_data(span, directory, window, bars));
    }
    tables.push_back(std::move(table));
  }
  return tables;
}

Json read_tables_data(const properties::PageDetails& page_details, const EventWindow& window) {
  const auto texts = [](const std::vector<std::string>& raw_texts) {
    Json list = Json::array();
    for (const std::string& text : raw_texts) list.push_back(printable(text));
    return list;
  };
  Json tables = Json::array();
  for (const auto& [name, columns, states] : page_details.read_tables) {
    Json list = Json::array();
    for (const properties::ReadState& state : states) {
      Json rows = Json::array();
      for (const auto& row : state.rows) rows.push_back(texts(row));
      list.push_back({{"from", window.position(state.from)},
                      {"rows", std::move(rows)},
                      {"count", state.count},
                      {"trouble", printable(state.trouble)},
                      {"isWrong", state.is_wrong}});
    }
    tables.push_back(
        {{"name", printable(name)}, {"columns", texts(columns)}, {"states", std::move(list)}});
  }
  return tables;
}

std::string in_script(const Json& json) {
  std::string safe;
  for (const char letter : faults::to_line(json)) {
    if (letter == '<')
      safe += "\\u003c";
    else
      safe += letter;
  }
  return safe;
}

}  // namespace

std::string diagram_data(const faults::Run& run, const properties::Violation* violation,
                         const Story& story) {
  const sim::History& history = run.outcome.history;
  const EventWindow window = EventWindow::of(history, violation);
  const Focus focus = violation == nullptr ? Focus{} : Focus::of(run.outcome, *violation);
  const std::vector<bool> slice =
      focus.ends.empty() ? std::vector<bool>{} : causal_slice(run, focus.ends);
  Json data{{"skipped", window.skipped}, {"total", history.events.size()}};
  for (const char* list : {"hosts", "attempts", "faults", "story"}) data[list] = Json::array();
  for (std::size_t i = 0; i < history.hosts.size(); ++i)
    data["hosts"].push_back(
        {{"name", printable(history.hosts[i])}, {"isStore", history.roles[i] == sim::kStoreRole}});
  const std::vector<FaultSpan> spans = fault_spans(run);
  BarPositions bars;
  for (const AttemptBar& bar : attempt_bars(history)) {
    // In a livelock, thousands begin after the last event that is drawn.
    if (window.position(bar.from) >= static_cast<std::int64_t>(window.size)) continue;
    bars[bar.attempt] = data["attempts"].size();
    data["attempts"].push_back(
        {{"label", attempt_label(bar.attempt)},
         {"host", raw(bar.host)},
         {"row", bar.row},
         {"from", window.position(bar.from)},
         {"until", window.position(bar.until)},
         {"givenUp", bar.given_up == sim::EventId{} ? Json{} : Json(window.position(bar.given_up))},
         {"fate", bar.outcome},
         {"isAccepted", bar.is_accepted},
         {"mayBeSeen", may_be_seen(bar, violation)},
         {"colour", colour_of(bar.attempt)},
         {"matters", focus.units.empty() || focus.covers(bar.attempt) || is_struck(bar, spans)}});
  }
  for (const FaultSpan& span : spans)
    data["faults"].push_back({{"kind", info(span.kind).name},
                              {"host", raw(span.host)},
                              {"from", window.position(span.from)},
                              {"until", window.position(span.until)},
                              {"text", printable(span.text)}});
  for (const StoryLine& line : story)
    data["story"].push_back({{"event", window.position(line.event)}, {"isBreach", line.is_breach}});
  data["tables"] = tables_data(run.outcome, window, bars);
  data["readTables"] = read_tables_data(run.outcome.page_details, window);
  data["events"] = events_data(run, window, slice);
  return in_script(data);
}

}  // namespace revenant::reports
