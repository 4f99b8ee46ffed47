#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "properties/history/judges.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/programs/states/table_states.h"
#include "scenarios/programs/workloads/creation.h"
#include "scenarios/programs/workloads/operation_step.h"
#include "scenarios/programs/workloads/workloads.h"
#include "scenarios/programs/workloads/writer_run.h"

namespace revenant::scenarios {
namespace {

using properties::TableOperation;

/// Faults last up to ten times this: longer than a lease, and shorter than a table's retention.
constexpr sim::Duration kLongFault = std::chrono::minutes(15);
constexpr sim::Duration kLongestLease = std::chrono::hours(72);

void require_declared(const TableWorkload& workload, const Declaration& declaration) {
  for (const PlannedOperation& each : workload.operations) {
    if (each.step != kJumpStep && each.step != "read" && !declaration.has(each.step))
      throw faults::ProgramBroke(
          fmt::format("the scenario has the operation \"{}\", and the program declares only {}",
                      each.step, fmt::join(declaration.steps, ", ")));
  }
}

/// What a run without faults shows of a program that could not have failed.
void check_reach(const properties::TableHistory& history, sim::HostId client, ProtocolRun& run) {
  bool has_tried = false;
  bool has_committed = false;
  for (const TableOperation& each : history.operations) {
    if (each.rows.empty() || each.is_initial) continue;
    has_tried = true;
    has_committed = has_committed || each.claim == TableOperation::Claim::committed;
  }
  const sim::History& seen = run.outcome.history;
  if (has_committed && seen.state_out_of_reach.empty() &&
      std::ranges::none_of(seen.records, [&](const sim::Record& each) {
        return each.change() != nullptr && each.host != client;
      }))
    throw faults::ProgramBroke(
        "the program committed a write without writing to the bucket, so no fault can reach it; "
        "give it the endpoint, bucket and table of its first message");
  if (has_tried && run.outcome.jobs_succeeded == 0)
    run.reported.push_back(
        {std::string(properties::kLive), "no write was committed, although no fault struck"});
}

struct Writers {
  std::shared_ptr<const ProgramSpec> program;
  std::size_t count;
  PinnedWorkload pinned;

  ProtocolRun operator()(faults::Trial& trial, sim::StoreKind kind,
                         const properties::Properties& checked) const {
    sim::World& world = trial.world();
    ProgramRun program_run(*program, world);
    const Declaration declaration = declaration_of(kind);
    const TableWorkload workload = pinned.completed(declaration, count, world.seed());
    require_declared(workload, declaration);
    properties::TableHistory history{.operations = {}, .isolation = declaration.isolation};
    TableOperation* initial = nullptr;
    if (!workload.initial_keys.empty())
      initial = &history.operations.emplace_back(operation_for(
          {declaration.loading_step(), std::string(kInitialRows), "", workload.initial_keys},
          declaration));
    const Creation creation = creation_of(kind, declaration, initial);
    const auto created_files = program_run.scratch_files();

    const ProgramTable table{"the table", kSharedTable, declaration.schema(),
                             sim::add_store(world, kind)};
    program_run.add_services();
    sim::Host& client = world.add_host({"client", "client"});
    WriterRun writers(client, table.store.host, declaration, history);
    sim::EventId created{};
    ProtocolRun run{trial.conduct([&] {
      trial.prologue(client, "creator", [&](sim::Process& process) {
        repeat_creation(process, table.store.host, creation);
      });
      if (const auto& records = world.recorder().history().records; !records.empty())
        created = records.back().event;
      if (initial != nullptr) {
        initial->claim = TableOperation::Claim::committed;
        initial->answered = sim::EventId{raw(created) + 1};
        initial->is_initial = true;
      }
      trial.play(client,
                 [&](sim::Process& /*process*/) { writers.perform(workload.operations, count); });
      trial.drain();
      program_run.check_scratch(created_files);
    })};
    program_run.refuse_unfair_deadline(trial);
    properties::Outcome& outcome = run.outcome;
    outcome.operation_ends = writers.ends();
    for (const properties::OperationEnd& end : outcome.operation_ends) {
      ++(end.failure.empty() ? outcome.jobs_succeeded : outcome.jobs_failed);
      if (!end.failure.empty()) outcome.failures.push_back(end.failure);
    }
    if (!trial.was_attacked() && !trial.is_stuck()) check_reach(history, client.id(), run);
    if (!reads_states(trial, checked, outcome)) return run;
    read_states(table, created, history, outcome);
    judge_states(table, history, trial, outcome, run.tables);
    return run;
  }

  void pin(faults::Json& scenario, sim::Seed seed) const {
    const auto declaration = known_declaration(*program);
    if (declaration && (pinned.operations || !declaration->is_empty()))
      pin_workload(pinned.completed(*declaration, count, seed), scenario["committer"]);
  }
};

std::string_view obstacle_to_writers(faults::FaultKind kind, const ProgramSpec& program) {
  using enum faults::FaultKind;
  if ((kind == clock_offset || kind == clock_drift) && program.wants_real_clock)
    return "the program is on the real clock";
  if (info(kind).target == faults::FaultKindInfo::Target::message)
    return "writers send each other no messages";
  return kind == disk_full ? "a program has no simulated disk" : "";
}

}  // namespace

Protocol competing_writers(std::shared_ptr<const ProgramSpec> program, std::size_t writers,
                           const PinnedWorkload& pinned) {
  const Writers all{program, writers, pinned};
  return {.name = "competing writers",
          .properties = properties::table_properties(),
          .probes = {},
          .knobs = program_knobs::all,
          .fault_surface = {.victims = {{kWriterRole, 100, {std::string(sim::kStoreRole)}}},
                            .store_timeout = kLongFault,
                            .longest_sleep = kLongestLease,
                            .commits_alone = true},
          .obstacle_to =
              [program](faults::FaultKind kind) { return obstacle_to_writers(kind, *program); },
          .perform = all,
          .input = {[all](faults::Json& scenario, sim::Seed seed) { all.pin(scenario, seed); },
                    edits_of_workload,
                    [](const faults::Json& scenario) {
                      return scenario.at("committer").value("operations", faults::Json{}).size();
                    }}};
}

}  // namespace revenant::scenarios
