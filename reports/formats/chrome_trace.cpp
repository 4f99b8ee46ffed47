#include "reports/formats/chrome_trace.h"

#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/input/json_document.h"
#include "reports/story/spacetime.h"
#include "reports/story/story.h"

namespace revenant::reports {
namespace {

using faults::Json;

/// Slices of one thread must nest, so those that may overlap get threads of their own.
constexpr std::size_t kEventThread = 1;
constexpr std::size_t kFirstFaultThread = 2;
constexpr std::size_t kFirstAttemptThread = 100'000;

class TraceWriter {
 public:
  explicit TraceWriter(const sim::History& history) : history_(history) {
    for (std::size_t host = 0; host < history.hosts.size(); ++host)
      add({{"ph", "M"},
           {"name", "process_name"},
           {"pid", host + 1},
           {"args", {{"name", history.hosts[host]}}}});
  }

  struct Track {
    sim::HostId host;
    std::size_t thread;
    const char* name;
  };

  void add_on(const Track& track, const char* phase, sim::Instant time, Json event) {
    // Thread ids are shared by all processes, as an operating system's are.
    const Json place{{"pid", raw(track.host) + 1},
                     {"tid", track.thread * (history_.hosts.size() + 1) + raw(track.host) + 1}};
    if (named_.emplace(track.host, track.thread).second) {
      Json naming{{"ph", "M"}, {"name", "thread_name"}, {"args", {{"name", track.name}}}};
      naming.update(place);
      add(naming);
    }
    event.update(place);
    event.update({{"ph", phase}, {"ts", time.time_since_epoch().count()}, {"cat", track.name}});
    add(event);
  }

  void add_slice(const Track& track, sim::EventId from, sim::EventId until, const std::string& name,
                 Json details) {
    add_on(track, "X", time_of(from),
           {{"name", name},
            {"dur", (time_of(until) - time_of(from)).count()},
            {"args", std::move(details)}});
  }

  [[nodiscard]] sim::Instant time_of(sim::EventId event) const {
    return history_.events.at(raw(event) - 1).time;
  }

  [[nodiscard]] std::string text() const { return "{\"traceEvents\":[" + lines_ + "\n]}\n"; }

 private:
  void add(const Json& event) {
    lines_ += lines_.empty() ? "\n" : ",\n";
    lines_ += faults::to_line(event);
  }

  const sim::History& history_;
  std::set<std::pair<sim::HostId, std::size_t>> named_;
  std::string lines_;
};

// A flow needs a slice at both ends, so a departure gets one of its own.
void add_trace_events(const faults::Run& run, TraceWriter& writer) {
  const std::vector<PlacedEvent> placed = place_events(run.outcome.history);
  for (const StoryLine& line : trace_of(run)) {
    const PlacedEvent& place = placed.at(raw(line.event) - 1);
    Json event{{"name", line.text}, {"dur", 0}, {"args", {{"event", raw(line.event)}}}};
    if (const auto& left = place.departure) {
      const std::string flow = fmt::format("{:#x}", raw(line.event));
      writer.add_on({left->host, kEventThread, "events"}, "X", left->time,
                    {{"name", "message"}, {"dur", 0}, {"bind_id", flow}, {"flow_out", true}});
      event.update({{"bind_id", flow}, {"flow_in", true}});
    }
    writer.add_on({place.lane, kEventThread, "events"}, "X", line.time, std::move(event));
  }
}

}  // namespace

std::string chrome_trace(const faults::Run& run) {
  const sim::History& history = run.outcome.history;
  TraceWriter writer(history);
  for (const AttemptBar& bar : attempt_bars(history)) {
    const TraceWriter::Track track{bar.host, kFirstAttemptThread + bar.row, "attempts"};
    writer.add_slice(track, bar.from, bar.until, "attempt " + attempt_label(bar.attempt),
                     {{"fate", bar.outcome}});
    if (bar.given_up != sim::EventId{})
      writer.add_slice(track, bar.given_up, bar.until, "zombie", Json::object());
  }
  std::size_t thread = kFirstFaultThread;
  for (const FaultSpan& span : fault_spans(run))
    writer.add_slice({span.host, thread++, "fault"}, span.from, span.until,
                     fmt::format("FAULT {}", info(span.kind).name), {{"fault", span.text}});
  add_trace_events(run, writer);
  for (const properties::Violation& violation : run.outcome.violations) {
    if (history.events.empty()) break;
    const sim::EventId event =
        violation.event == sim::EventId{} ? sim::EventId{history.event_count} : violation.event;
    writer.add_on({history.events.at(raw(event) - 1).host, kEventThread, "events"}, "i",
                  writer.time_of(event),
                  {{"name", "VIOLATION " + violation.property},
                   {"s", "g"},
                   {"args", {{"message", violation.message}}}});
  }
  return writer.text();
}

}  // namespace revenant::reports
