#include "scenarios/programs/workloads/creation.h"

#include <cereal/types/set.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scenarios/programs/states/row_messages.h"
#include "scenarios/programs/workloads/operation_step.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/wire.h"
#include "sim/storage/stores.h"

namespace revenant::reports {

REVENANT_FIELDS(scenarios::ReceivedRequest, method, path, query, headers, body, is_too_large)
REVENANT_FIELDS(scenarios::SentRequest, time, request)
REVENANT_FIELDS(scenarios::Creation, writes, unimplemented, caveats)

}  // namespace revenant::reports

namespace revenant::scenarios {
namespace {

constexpr const char* kDeclaration = "declaration";

/// Has `work` done by a creator, in a new world without faults.
sim::History as_creator(sim::StoreKind kind, const std::function<void(ProgramActor&)>& work) {
  faults::Trial trial({.plan = faults::Plan{}}, sim::Recording::brief,
                      {std::chrono::minutes(1), {}, ChildProcess::show_life}, {});
  ProgramRun run(ProgramRun::current(), trial.world());
  const sim::HostId store = sim::add_store(trial.world(), kind).host;
  run.add_services();
  sim::Host& client = trial.world().add_host({"client", "client"});
  properties::Outcome outcome = trial.conduct([&] {
    trial.prologue(client, "creator", [&](sim::Process& process) {
      ProgramActor creator(process, store,
                           {{"actor", "creator"}, {"role", "creator"}, {"table", kSharedTable}});
      work(creator);
    });
  });
  if (trial.is_stuck())
    throw faults::ProgramBroke("in the step create, without any fault, the program never answered");
  return std::move(outcome.history);
}

Creation record_creation(sim::StoreKind kind, const Declaration& declaration,
                         const properties::TableOperation* initial) {
  const auto blame = [](const std::string& step, const std::string& error) {
    throw faults::ProgramBroke(
        fmt::format("in the step {}, without any fault, the program failed: {}{}", step, error,
                    ProgramRun::current().caveats_text()));
  };
  std::vector<SentRequest> requests;
  const sim::History history = as_creator(kind, [&](ProgramActor& creator) {
    creator.traffic.log = &requests;
    if (const auto created = creator.step("create", columns_message(declaration.schema()));
        !created)
      blame("create", created.error());
    if (initial == nullptr) return;
    const auto claim = ask_for(*initial, declaration.schema(), creator);
    if (claim != properties::TableOperation::Claim::committed)
      blame(initial->step, claim ? "the first rows were not committed" : claim.error());
  });
  std::erase_if(requests, [](const SentRequest& each) { return each.request.only_reads(); });
  return {std::move(requests), history.unimplemented, history.caveats};
}

}  // namespace

std::optional<Declaration> known_declaration(const ProgramSpec& program) {
  const auto line = program.sandbox->recall(kDeclaration);
  if (!line) return std::nullopt;
  const faults::JsonDocument document("its answer", *line);
  Declaration declaration = Declaration::read(faults::JsonValue(document));
  // Only the last state is read then, which shows no more than what became of each append.
  if (program.wants_host_network && !declaration.is_empty()) declaration.steps = {"append"};
  return declaration;
}

Declaration declaration_of(sim::StoreKind store) {
  const ProgramSpec& program = ProgramRun::current().program;
  const Descriptor lock = program.sandbox->lock("creation.lock");
  if (auto known = known_declaration(program)) return std::move(*known);
  std::ignore = as_creator(store, [&](ProgramActor& creator) {
    creator.start([&](const faults::JsonValue& answer) {
      const Declaration declaration = Declaration::read(answer);
      if (program.wants_host_network && !declaration.is_empty() && !declaration.has("append"))
        answer.refuse(R"(with "network": "host" only appends can be judged, and it declares none)");
      program.sandbox->remember(kDeclaration, faults::to_line(answer.json()));
    });
  });
  if (auto known = known_declaration(program)) return std::move(*known);
  throw sim::LimitReached("TMPDIR has no room for the program's files");
}

Creation creation_of(sim::StoreKind store, const Declaration& declaration,
                     const properties::TableOperation* initial) {
  const ProgramRun& run = ProgramRun::current();
  if (run.is_on_real_clock || run.program.wants_host_network)
    return record_creation(store, declaration, initial);
  Sandbox& sandbox = *run.program.sandbox;
  const std::string name =
      fmt::format("creation-{}-{}", sim::raw(store),
                  initial == nullptr ? 0 : sim::hash_bytes(pack(initial->keys)));
  const Descriptor lock = sandbox.lock("creation.lock");
  if (const auto packed = sandbox.recall(name)) return unpack<Creation>(*packed);
  Creation creation = record_creation(store, declaration, initial);
  const std::string packed = pack(creation);
  if (run.scratch_files().empty() && packed.find(run.scratch().string()) == std::string::npos)
    sandbox.remember(name, packed);
  return creation;
}

void repeat_creation(sim::Process& process, sim::HostId store, const Creation& creation) {
  ProgramRun& run = ProgramRun::current();
  for (const std::string& operation : creation.unimplemented) process.note_unimplemented(operation);
  for (const std::string& caveat : creation.caveats) run.add_caveat(caveat);
  for (const auto& [time, request] : creation.writes) {
    if (!run.is_on_real_clock && time > process.uptime()) process.sleep(time - process.uptime());
    std::ignore =
        run.program.front_end->serve({process, store, run.calendar, run.session}, request);
  }
}

}  // namespace revenant::scenarios
