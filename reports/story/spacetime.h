#pragma once

#include <optional>
#include <string>
#include <vector>

#include "faults/workload/workload.h"
#include "model/protocol/ids.h"

/// The shapes of a run in space and time. The run must be recorded in full.
namespace revenant::reports {

struct AttemptBar {
  model::AttemptId attempt;
  sim::HostId host{};
  sim::EventId from{};
  sim::EventId until{};     ///< Its end, its host's crash, or the run's last event.
  sim::EventId given_up{};  ///< When it became a zombie; zero if it never did while it ran.
  std::size_t row = 0;      ///< Bars of one host and row do not overlap.
  std::string outcome{};    ///< In the end, in words. Only output that counts is "accepted".
  bool is_accepted = false;
  bool job_aborts = false;  ///< A job can be reported both ways.
  bool job_succeeds = false;
};

/// "3.1", or "3.1 of job 2".
[[nodiscard]] std::string attempt_label(const model::AttemptId& attempt);

/// In the order they start.
[[nodiscard]] std::vector<AttemptBar> attempt_bars(const sim::History& history);

struct FaultSpan {
  faults::FaultKind kind{};
  sim::HostId host{};
  sim::EventId from{};
  sim::EventId until{};  ///< `from` for one that is over at once.
  std::string text;
};

[[nodiscard]] std::vector<FaultSpan> fault_spans(const faults::Run& run);

/// Where and when the request or reply left that an event receives or loses.
struct Departure {
  sim::HostId host{};
  sim::EventId event{};  ///< For a reply, the last event before it left.
  sim::Instant time{};
};

struct PlacedEvent {
  sim::HostId lane{};  ///< A store's for a change to it, and the addressee's for a lost message.
  std::optional<Departure> departure{};
};

/// One for each of the history's events.
[[nodiscard]] std::vector<PlacedEvent> place_events(const sim::History& history);

}  // namespace revenant::reports
