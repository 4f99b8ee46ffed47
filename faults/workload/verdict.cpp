#include "faults/workload/verdict.h"

#include "faults/workload/trial.h"
#include "sim/kernel/check.h"

namespace revenant::faults {
namespace {

/// The first line, without digits, and without a leading "in job 2, ".
std::string gist_of(std::string message) {
  if (message.starts_with("in job ")) message.erase(0, message.find(", ") + 2);
  message.resize(std::min(message.size(), message.find('\n')));
  std::erase_if(message, [](char letter) { return letter >= '0' && letter <= '9'; });
  return message;
}

}  // namespace

Verdict Verdict::on(const Run& run, const Workload& workload) {
  const sim::History& history = run.outcome.history;
  const FaultSurface fault_surface = workload.fault_surface_of(run.replayable);
  Verdict verdict{.unreached = run.unreached,
                  .unreleased = run.unreleased,
                  .tolerance = fault_surface.tolerance,
                  .other_timing = fault_surface.other_timing,
                  .has_programs = history.has_programs,
                  .events = history.event_count};
  for (const properties::Violation& violation : run.outcome.violations)
    verdict.failures[violation.property] = violation.message;
  for (const sim::PassedPoint& point : std::span(history.points).first(run.points_before_calm))
    verdict.sites.push_back({PointName::of(point, history), history.hosts.at(raw(point.caller)),
                             history.hosts.at(raw(point.callee)), point.time});
  return verdict;
}

Symptom Symptom::of(const std::exception& error) {
  if (dynamic_cast<const sim::LimitReached*>(&error) != nullptr)
    return {std::string(kLimit), error.what()};
  const bool is_programs = dynamic_cast<const ProgramBroke*>(&error) != nullptr;
  return {std::string(is_programs ? kProgram : kAssertion), error.what()};
}

bool Symptom::is_like(const Symptom& other) const {
  const bool has_many_causes = kind == kAssertion || kind == kCrash || kind == properties::kLive;
  return kind == other.kind && (!has_many_causes || gist_of(message) == gist_of(other.message));
}

bool Symptom::shows_in(const Verdict& verdict) const {
  const auto found = verdict.failures.find(kind);
  return found != verdict.failures.end() && is_like({kind, found->second});
}

bool Symptom::is_worded_alike(const Verdict& one, const Verdict& other) const {
  return gist_of(one.failures.at(kind)) == gist_of(other.failures.at(kind));
}

}  // namespace revenant::faults
