#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "faults/workload/verdict.h"
#include "properties/built_in.h"
#include "scenarios/programs/process/program_actor.h"
#include "scenarios/programs/workloads/workloads.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {
namespace {

using properties::ClaimedWrite;

constexpr const char* kWriterRole = "writer";
constexpr const char* kSharedTable = "warehouse/table";
constexpr std::int64_t kRowsOfAWrite = 2;
constexpr std::array<std::string_view, 3> kClaimNames{"committed", "failed", "unknown"};

/// One run. It belongs to the harness, which alone may know that a writer has crashed.
class WriterRun : sim::Pinned {
 public:
  WriterRun(sim::Host& client, sim::HostId store, const ProgramSpec& program)
      : client_(client), store_(store), program_(program) {}

  void create_table() {
    ProgramActor creator(client_.process(), store_, program_, details("the creator", "creator"));
    if (const auto created =
            creator.step("create", {{"columns", rows_message(schema_, {})["columns"]}});
        !created)
      throw faults::ProgramBroke("in the step create, without any fault, the program failed: " +
                                 created.error());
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
    return read_through(client_, store_, program_, kSharedTable, schema_);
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
    ProgramActor writer(process, store_, program_,
                        details(fmt::format("writer {}", index + 1), kWriterRole));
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
  const ProgramSpec& program_;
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
  world.recorder().allow_random_data();
  const sim::HostId store = sim::add_store(world, kind).host;
  sim::Host& client = world.add_host({"client", "client"});
  WriterRun writer_run(client, store, program);
  std::optional<properties::Reading> reading;
  properties::Outcome outcome = trial.conduct([&] {
    trial.prologue(client, "creator",
                   [&](sim::Process& /*process*/) { writer_run.create_table(); });
    trial.play(client, [&](sim::Process& /*process*/) { writer_run.compete(writers); });
    trial.drain();
    trial.epilogue(client, "reader",
                   [&](sim::Process& /*process*/) { reading = writer_run.read(); });
  });
  count_claims(writer_run, outcome);
  const auto& records = outcome.history.records;
  if (outcome.jobs_succeeded > 0 && !trial.was_attacked() &&
      std::ranges::none_of(records,
                           [](const sim::Record& each) { return each.change() != nullptr; }))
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

std::string_view obstacle_to_writers(faults::FaultKind kind) {
  using enum faults::FaultKind;
  if (kind == clock_offset || kind == clock_drift) return "a program reads the real clock";
  if (info(kind).target == faults::FaultKindInfo::Target::message)
    return "writers send each other no messages";
  return kind == disk_full ? "a program has no simulated disk" : "";
}

}  // namespace

Protocol competing_writers(std::shared_ptr<const ProgramSpec> program, std::size_t writers) {
  return {.name = "competing writers",
          .properties = {properties::commits_once()},
          .probes = {},
          .fault_surface = {.victims = {{kWriterRole, 100, {std::string(sim::kStoreRole)}}}},
          .obstacle_to = obstacle_to_writers,
          .perform = [program = std::move(program), writers](faults::Trial& trial,
                                                             sim::StoreKind store) {
            return run_writers(trial, store, *program, writers);
          }};
}

}  // namespace revenant::scenarios
