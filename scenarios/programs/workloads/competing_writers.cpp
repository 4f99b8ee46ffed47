#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/workload/verdict.h"
#include "properties/built_in.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/programs/actor/program_actor.h"
#include "scenarios/programs/workloads/creation.h"
#include "scenarios/programs/workloads/workloads.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {
namespace {

using properties::ClaimedWrite;

constexpr const char* kWriterRole = "writer";
constexpr const char* kSharedTable = "warehouse/table";
constexpr std::int64_t kRowsOfAWrite = 2;

/// Faults last up to ten times this: longer than a lease, and shorter than a table's retention.
constexpr sim::Duration kLongFault = std::chrono::minutes(15);
constexpr sim::Duration kLongestLease = std::chrono::hours(72);

constexpr std::array<std::string_view, 3> kClaimNames{"committed", "failed", "unknown"};

/// One run. It belongs to the harness, which alone may know that a writer has crashed.
class WriterRun : sim::Pinned {
 public:
  WriterRun(sim::Host& client, sim::HostId store) : client_(client), store_(store) {}

  [[nodiscard]] Creation creation(sim::StoreKind store) const {
    return creation_of(store, details("creator", "creator"),
                       {{"columns", rows_message(schema_, {})["columns"]}});
  }

  /// Starts the writers, and blocks until each has answered or crashed.
  void compete(std::size_t writers) {
    for (std::size_t i = 0; i < writers; ++i) {
      ClaimedWrite& write = writes.emplace_back(ClaimedWrite{fmt::format("write-{}", i + 1)});
      for (std::int64_t row = 1; row <= kRowsOfAWrite; ++row)
        write.rows.push_back({write.name, row});
      client_.world().add_host({fmt::format("writer-{}", i + 1), kWriterRole,
                                [this, i, has_booted = false](sim::Process& process) mutable {
                                  if (!std::exchange(has_booted, true)) run_writer(process, i);
                                }});
    }
    client_.process().wait(writer_ended_, "the writers", [&] { return writers_ended_ == writers; });
  }

  [[nodiscard]] properties::Reading read() {
    return read_through(client_, store_, kSharedTable, schema_);
  }

  std::vector<ClaimedWrite> writes;
  std::map<std::size_t, std::string> errors;  ///< By write, up to what differs between runs.

 private:
  static faults::Json details(const std::string& actor, const char* role) {
    return {{"actor", actor}, {"role", role}, {"table", kSharedTable}};
  }

  void run_writer(sim::Process& process, std::size_t index) {
    const struct Departure {
      WriterRun& writer_run;
      ~Departure() {
        ++writer_run.writers_ended_;
        writer_run.writer_ended_.notify();
      }
    } departure{*this};
    if (const sim::Duration stagger = process.knobs().duration(program_knobs::stagger);
        stagger > sim::Duration{})
      process.sleep(sim::Duration{process.random("stagger").between(0, stagger.count())});
    ProgramActor writer(process, store_, details(fmt::format("writer-{}", index + 1), kWriterRole));
    faults::Json arguments{{"id", writes[index].name}};
    arguments.update(rows_message(schema_, writes[index].rows));
    const auto answered = writer.step("write", arguments, [&](const faults::JsonValue& answer) {
      writes[index].claim =
          static_cast<ClaimedWrite::Claim>(answer.at("outcome").one_of("outcome", kClaimNames));
    });
    if (!answered)
      errors[index] = answered.error().substr(0, answered.error().find_first_of(":(0123456789"));
    process.say(fmt::format("reports {} as {}", writes[index].name,
                            kClaimNames.at(sim::raw(writes[index].claim))));
  }

  sim::Host& client_;
  sim::HostId store_;
  model::Schema schema_{{"write", model::Type::text}, {"row", model::Type::bigint}};
  std::size_t writers_ended_ = 0;
  sim::Signal writer_ended_;
};

void count_claims(const WriterRun& writer_run, properties::Outcome& outcome) {
  for (std::size_t i = 0; i < writer_run.writes.size(); ++i) {
    const ClaimedWrite& write = writer_run.writes[i];
    const bool has_committed = write.claim == ClaimedWrite::Claim::committed;
    ++(has_committed ? outcome.jobs_succeeded : outcome.jobs_failed);
    if (writer_run.errors.contains(i))
      outcome.failures.push_back(fmt::format("the error \"{:.60}\"", writer_run.errors.at(i)));
    else if (!has_committed)
      outcome.failures.push_back(
          fmt::format("the outcome is \"{}\"", kClaimNames.at(sim::raw(write.claim))));
  }
}

ProtocolRun run_writers(faults::Trial& trial, sim::StoreKind kind, const ProgramSpec& program,
                        std::size_t writers) {
  sim::World& world = trial.world();
  ProgramRun program_run(program, world);
  const sim::HostId store = sim::add_store(world, kind).host;
  sim::Host& client = world.add_host({"client", "client"});
  WriterRun writer_run(client, store);
  const Creation creation = writer_run.creation(kind);
  const auto created_files = program_run.scratch_files();
  std::optional<properties::Reading> reading;
  properties::Outcome outcome = trial.conduct([&] {
    trial.prologue(client, "creator",
                   [&](sim::Process& process) { repeat_creation(process, store, creation); });
    trial.play(client, [&](sim::Process& /*process*/) { writer_run.compete(writers); });
    trial.drain();
    program_run.check_scratch(created_files);
    trial.epilogue(client, "reader",
                   [&](sim::Process& /*process*/) { reading = writer_run.read(); });
  });
  refuse_unfair_deadline(trial);
  count_claims(writer_run, outcome);
  const auto& records = outcome.history.records;
  if (outcome.jobs_succeeded > 0 && !trial.was_attacked() &&
      outcome.history.state_out_of_reach.empty() &&
      std::ranges::none_of(records, [&](const sim::Record& each) {
        return each.change() != nullptr && each.host != client.id();
      }))
    throw faults::ProgramBroke(
        "the program committed a write without writing to the bucket, so no fault can reach it; "
        "give it the endpoint, bucket and table of its first message");
  ProtocolRun run{std::move(outcome)};
  if (!reading) return run;
  run.sampled.push_back({writer_run.writes, *reading, true});
  if (run.outcome.jobs_succeeded == 0 && !trial.was_attacked() && !trial.is_stuck())
    run.reported.push_back(
        {std::string(properties::kLive), "no write was committed, although no fault struck"});
  return run;
}

std::string_view obstacle_to_writers(faults::FaultKind kind, const ProgramSpec& program) {
  using enum faults::FaultKind;
  if ((kind == clock_offset || kind == clock_drift) && program.wants_real_clock)
    return "the program is on the real clock";
  if (info(kind).target == faults::FaultKindInfo::Target::message)
    return "writers send each other no messages";
  return kind == disk_full ? "a program has no simulated disk" : "";
}

}  // namespace

Protocol competing_writers(std::shared_ptr<const ProgramSpec> program, std::size_t writers) {
  return {.name = "competing writers",
          .properties = {properties::commits_once()},
          .probes = {},
          .knobs = program_knobs::all,
          .fault_surface = {.victims = {{kWriterRole, 100, {std::string(sim::kStoreRole)}}},
                            .store_timeout = kLongFault,
                            .longest_sleep = kLongestLease},
          .obstacle_to =
              [program](faults::FaultKind kind) { return obstacle_to_writers(kind, *program); },
          .perform =
              [program, writers](faults::Trial& trial, sim::StoreKind store) {
                return run_writers(trial, store, *program, writers);
              }};
}

}  // namespace revenant::scenarios
