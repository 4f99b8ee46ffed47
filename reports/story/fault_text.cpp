#include <array>

#include <fmt/core.h>

#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

using faults::FaultKind;

std::string nth(std::uint32_t number) {
  constexpr std::array<std::string_view, 4> kEndings{"th", "st", "nd", "rd"};
  const bool regular = number % 10 > 3 || number % 100 / 10 == 1;
  return fmt::format("{}{}", number, kEndings.at(regular ? 0 : number % 10));
}

/// "attempt 3.0 / commit" for "job 1 / unit 3 / attempt 0 / commit". Only later jobs are named.
std::string actor_name(const std::string& scope) {
  constexpr std::string_view kFirstJob = "job 1 / ";
  std::string name = scope;
  if (const auto attempt = attempt_in_scope(scope)) {
    const std::string labels = scope_label(*attempt);
    if (const std::size_t at = name.find(labels); at != std::string::npos)
      name.replace(at, labels.size(), "attempt " + to_string(*attempt));
  }
  return name.starts_with(kFirstJob) ? name.substr(kFirstJob.size()) : name;
}

std::string call_name(const faults::PointName& point) {
  return fmt::format("the {} {}{}{}", nth(point.ordinal), point.operation,
                     point.scope.empty() ? "" : " of ", actor_name(point.scope));
}

std::string action_on_host(const faults::Fault& fault) {
  const std::string peers = fault.peers.empty() ? "everyone" : fault.peers;
  switch (fault.kind) {
    case FaultKind::crash: return "crashes";
    case FaultKind::restart: return "goes down";
    case FaultKind::pause: return "pauses";
    case FaultKind::slow_host: return fmt::format("runs {} times slower", fault.factor);
    case FaultKind::clock_offset: return "clock jumps by " + sim::format_duration(fault.offset);
    case FaultKind::clock_drift: return fmt::format("clock drifts by {} ppm", fault.drift_ppm);
    case FaultKind::partition: return "is cut off from " + peers;
    case FaultKind::one_way_partition:
      return (fault.inbound ? "loses all messages from " : "loses all messages to ") + peers;
    case FaultKind::second_job: return "a second job starts, into a neighbouring directory,";
    case FaultKind::node_join: return "a node joins";
    case FaultKind::node_leave: return "a node leaves";
    case FaultKind::node_preempt: return "a node is preempted";
    default: return "the user cancels the job";
  }
}

std::string action_on_call(const faults::Fault& fault) {
  const std::string call = call_name(fault.at);
  const std::string leg = fault.at.moment == sim::Moment::reply ? "the reply to " + call : call;
  switch (fault.kind) {
    case FaultKind::drop:
    case FaultKind::lost_reply: return leg + " is lost";
    case FaultKind::duplicate: return call + " arrives twice";
    case FaultKind::reorder: return call + " waits to be overtaken";
    case FaultKind::error_before: return call + " fails without effect";
    case FaultKind::error_after: return call + " takes effect and reports an error";
    case FaultKind::throttle: return call + " is throttled";
    case FaultKind::conflict: return call + " gets a 409 if its condition holds";
    case FaultKind::error_in_body:
      return call + (fault.at.moment == sim::Moment::reply ? " takes effect" : " has no effect") +
             ", and answers 200 with an error in the body";
    case FaultKind::partial_delete: return call + " deletes only some of its keys";
    case FaultKind::short_read: return call + " is cut short";
    case FaultKind::stale_list: return "listings miss " + call;
    case FaultKind::stale_read: return "reads miss " + call;
    case FaultKind::disk_full: return call + " finds the disk full";
    default: return leg + " is held";
  }
}

std::string span_of(const faults::Release& release) {
  std::string text;
  if (release.after) text = ", for " + sim::format_duration(*release.after);
  if (release.at) text += (release.after ? " or until " : ", until ") + describe(*release.at);
  return text.empty() ? ", until faults stop" : text;
}

}  // namespace

std::string describe(const faults::PointName& point) {
  if (point.moment == sim::Moment::effect) return "the arrival of " + call_name(point);
  return (point.moment == sim::Moment::request ? "before " : "after ") + call_name(point);
}

std::string describe(const faults::Fault& fault) {
  using Target = faults::FaultKindInfo::Target;
  const faults::FaultKindInfo& kind = info(fault.kind);
  std::string text = action_on_call(fault);
  if (kind.target == Target::host || kind.target == Target::job)
    text = action_on_host(fault) + (fault.at.moment == sim::Moment::effect ? " at " : " ") +
           describe(fault.at);
  if (faults::is_outage(fault.kind) && fault.until.is_stated())
    text += ", as do the calls after it";
  if (fault.lasts()) text += span_of(fault.until);
  if (fault.then) {
    text += fmt::format("; then makes {} {} at once and pauses again{}", fault.then->calls,
                        fault.then->calls == 1 ? "call" : "calls", span_of(fault.then->until));
  }
  return text;
}

std::string describe_end(const faults::Fault& fault) {
  switch (fault.kind) {
    case FaultKind::restart: return "restarts";
    case FaultKind::pause: return "wakes";
    case FaultKind::partition:
    case FaultKind::one_way_partition: return "is connected again";
    case FaultKind::late_landing: return call_name(fault.at) + " lands";
    default: return "";
  }
}

}  // namespace revenant::reports
