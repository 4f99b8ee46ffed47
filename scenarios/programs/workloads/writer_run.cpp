#include "scenarios/programs/workloads/writer_run.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "properties/history/row_index.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/programs/states/row_messages.h"
#include "scenarios/programs/states/table_states.h"
#include "scenarios/programs/workloads/creation.h"
#include "scenarios/programs/workloads/operation_step.h"
#include "sim/cluster/provenance.h"

namespace revenant::scenarios {
namespace {

using namespace std::chrono_literals;
using properties::OperationId;
using properties::TableOperation;

/// A crashed writer that is not back by then loses the rest of its round.
constexpr sim::Duration kTimeToComeBack = 2min;

/// What many runs share of it: up to its details, or its first digit but that of "S3".
std::string lead_of(const std::string& error) {
  std::size_t end = error.find_first_of(":(0123456789");
  while (end != std::string::npos && end > 0 && error.compare(end - 1, 2, "S3") == 0)
    end = error.find_first_of(":(0123456789", end + 1);
  return error.substr(0, end);
}

/// Calls a function however its scope ends.
struct AtExit {
  std::function<void()> action;
  ~AtExit() { action(); }
};

}  // namespace

void WriterRun::perform(const std::vector<PlannedOperation>& operations, std::size_t writers) {
  for (std::size_t i = 1; i <= writers; ++i) actor_named(fmt::format("writer-{}", i));
  round_begun_ = now();
  for (const PlannedOperation& planned : operations) {
    if (planned.step != kJumpStep) {
      actor_named(planned.actor).queue.push_back(&planned);
      continue;
    }
    finish_round();
    jump(planned.span);
    round_begun_ = now();
  }
  finish_round();
  is_over_ = true;
  changed_.notify();
}

WriterRun::Actor& WriterRun::actor_named(const std::string& name) {
  Actor& actor = actors_[name];
  if (actor.host == nullptr)
    actor.host = &client_.world().add_host(
        {name, name.substr(0, name.find('-')),
         [this, &actor](sim::Process& process) { serve(process, actor); }});
  return actor;
}

void WriterRun::finish_round() {
  const auto any = [this](const auto& holds) {
    return std::ranges::any_of(actors_, [&](const auto& entry) { return holds(entry.second); });
  };
  const auto is_busy = [](const Actor& each) {
    return each.is_at_work || (!each.queue.empty() && each.host->is_up());
  };
  sim::Process& process = client_.process();
  changed_.notify();
  do {
    process.wait(changed_, "the writers", [&] { return !any(is_busy); });
  } while (any([](const Actor& each) { return !each.queue.empty(); }) &&
           process.wait_for(changed_, kTimeToComeBack, "a writer", [&] { return any(is_busy); }));
  for (auto& entry : actors_) entry.second.queue.clear();
}

// No process lives through it, and no request is under way, since neither would take days.
void WriterRun::jump(sim::Duration span) {
  ProgramRun& run = ProgramRun::current();
  if (run.is_on_real_clock) return;
  do {
    client_.process().sleep(1s);
  } while (client_.world().network().is_busy());
  run.calendar.jump(now(), span);
  client_.process().say("lets " + sim::format_duration(span) + " pass");
}

void WriterRun::serve(sim::Process& process, Actor& actor) {
  const AtExit departure{[&] {
    actor.is_at_work = false;
    changed_.notify();
  }};
  for (;;) {
    changed_.notify();
    process.wait(changed_, "the next round", [&] { return is_over_ || !actor.queue.empty(); });
    if (is_over_) return;
    actor.is_at_work = true;
    work_off(process, actor);
    actor.is_at_work = false;
  }
}

void WriterRun::work_off(sim::Process& process, Actor& actor) {
  const sim::Duration stagger =
      declaration_.is_empty() ? process.knobs().duration(program_knobs::stagger) : 0s;
  const sim::Instant start =
      round_begun_ + sim::Duration{process.random("stagger").between(0, stagger.count())};
  ProgramActor program(
      process, store_,
      {{"actor", actor.host->name()}, {"role", actor.host->role()}, {"table", kSharedTable}});
  while (!actor.queue.empty()) {
    const PlannedOperation& planned = *actor.queue.front();
    if (start + planned.at > now()) process.sleep(start + planned.at - now());
    actor.queue.pop_front();
    const OperationId id{history_.operations.size()};
    TableOperation& operation =
        history_.operations.emplace_back(operation_for(planned, declaration_));
    process.say(describe(operation));
    operation.begun = last_event();
    if (planned.step != "write") program.enter(planned.name);
    const sim::WorkingFor stamp(process, stamp_of(id));
    program.traffic = {.delay = planned.span};
    if (operation.kind == OperationKind::read)
      read(process, program, id);
    else
      write(process, program, id);
  }
}

void WriterRun::write(sim::Process& process, ProgramActor& writer, OperationId id) {
  const TableOperation asked = history_[id];
  const AtExit end{
      [&, begun = now()] { history_.operations[sim::raw(id)].is_overdue = is_overdue(begun); }};
  const auto claim = ask_for(asked, declaration_.schema(), writer);
  if (!claim) errors_[id] = lead_of(claim.error());
  TableOperation& operation = history_.operations[sim::raw(id)];
  operation.claim = claim.value_or(TableOperation::Claim::unknown);
  process.say(fmt::format("reports {} as {}", asked.name,
                          properties::kClaimNames.at(sim::raw(operation.claim))));
  operation.answered = last_event();
}

void WriterRun::read(sim::Process& process, ProgramActor& reader, OperationId id) {
  const sim::Instant begun = now();
  properties::Reading reading = read_rows(reader, declaration_.schema());
  TableOperation& operation = history_.operations[sim::raw(id)];
  process.say(operation.name + " gets " + properties::RowIndex(history_).text(reading));
  operation.answered = last_event();
  const bool may_fail = reader.traffic.was_disturbed || is_overdue(begun);
  if (reading.kind != properties::Reading::Kind::error || !may_fail)
    operation.found = std::move(reading);
}

bool WriterRun::is_overdue(sim::Instant begun) const {
  return declaration_.retention && now() - begun > *declaration_.retention;
}

sim::EventId WriterRun::last_event() const {
  return sim::EventId{client_.world().recorder().history().event_count};
}

std::vector<properties::OperationEnd> WriterRun::ends() const {
  std::vector<properties::OperationEnd> all;
  for (std::size_t i = 0; i < history_.operations.size(); ++i) {
    const TableOperation& operation = history_.operations[i];
    if (operation.is_initial || operation.kind == OperationKind::read) continue;
    std::string& failure = all.emplace_back(properties::OperationEnd{operation.step}).failure;
    if (const auto error = errors_.find(OperationId{i}); error != errors_.end())
      failure = fmt::format("the error \"{:.60}\"", error->second);
    else if (operation.claim != TableOperation::Claim::committed)
      failure = fmt::format("the outcome is \"{}\"",
                            properties::kClaimNames.at(sim::raw(operation.claim)));
  }
  return all;
}

}  // namespace revenant::scenarios
